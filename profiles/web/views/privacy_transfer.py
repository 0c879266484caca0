"""Take a memory away, and bring one in."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from profiles.errors import Invalid
from profiles.index.opened import OpenMemory
from profiles.jobs.queue import job_of
from profiles.language.labels import Section
from profiles.memory.names import setting_name
from profiles.transfer.export import export_json
from profiles.transfer.formats import prefsite
from profiles.transfer.importing import import_upload
from profiles.transfer.packing import USUAL_SECTIONS, export_pack, is_harmless, pack_preview, packed
from profiles.transfer.previewing import preview
from profiles.transfer.rendering import export_csv, export_markdown
from profiles.transfer.uploads import SealedUpload, SealingUploadHandler, discard, upload_of
from profiles.web.controls import panel
from profiles.web.pages import INVALID, PageRequest, person_page, require_form
from profiles.web.privacy_forms import ImportForm, TickForm

EXPORTS = {
    "json": (export_json, "application/json"),
    "md": (export_markdown, "text/markdown; charset=utf-8"),
    "csv": (export_csv, "text/csv; charset=utf-8"),
}


@person_page
@require_safe
def export(request: PageRequest, extension: str) -> HttpResponse:
    if extension not in EXPORTS:
        raise Http404
    write, content_type = EXPORTS[extension]
    return _download(write(request.access), content_type, f"memory.{extension}")


@person_page
@require_form
def pack(request: PageRequest) -> HttpResponse:
    memories = pack_preview(request.access, sections=list(Section))
    form = TickForm(
        request.POST if request.method == "POST" else None,
        legend=_("Tick what goes in"),
        items={memory.id: _as_packed(memory) for memory in memories},
        unticked={
            memory.id for memory in memories if memory.content.section not in USUAL_SECTIONS or not is_harmless(memory)
        },
    )
    if not form.is_valid():
        return render(request, "privacy/pack.html", {"form": form})
    content = export_pack(request.access, sections=list(Section), ticked=form.chosen())
    return _download(content, "application/json", "memory-pack.json")


@csrf_exempt
@person_page
@require_POST
def upload(request: PageRequest) -> HttpResponse:
    """The CSRF check reads the body, so it comes only once the handler that seals is in place."""
    request.upload_handlers = [SealingUploadHandler(request.access)]
    return _uploaded(request)


@person_page
@require_form
def review(request: PageRequest, id: UUID) -> HttpResponse:
    waiting = upload_of(request.access, id)
    if "cancelled" in request.POST:
        discard(waiting)
        return redirect("privacy")
    try:
        found = preview(request.access, waiting)
    except Invalid as refusal:
        return _refused(request, refusal.message)
    form = ImportForm(request.POST if request.method == "POST" else None, preview=found)
    if not form.is_valid():
        known = sum(entry.is_known for entry in found.entries)
        context = {
            "form": form,
            "known": known,
            "has_log": found.format == prefsite.NAME,
            "left_out": found.left_out,
            "has_differences": bool(found.differences),
        }
        return render(request, "privacy/import.html", context, status=INVALID if form.errors else 200)
    report = import_upload(request.access, waiting, form.choice())
    return redirect("import-progress", report.job.id) if report.job else _progress(request, {"report": asdict(report)})


@person_page
@require_safe
def progress(request: PageRequest, id: UUID) -> HttpResponse:
    job = job_of(request.access, id)
    return _progress(request, {"report": job.report, "job": job if job.due_at else None})


@csrf_protect
def _uploaded(request: PageRequest) -> HttpResponse:
    if not isinstance(file := request.FILES.get("file"), SealedUpload):
        return _refused(request, _("Choose a file first."))
    return redirect("import-review", file.upload.id)


def _refused(request: PageRequest, error: str) -> HttpResponse:
    return panel(request, "privacy/upload.html", {"error": error}, title=_("Import"), status=INVALID)


def _progress(request: PageRequest, context: dict[str, Any]) -> HttpResponse:
    return panel(request, "privacy/progress.html", context, title=_("Import"))


def _as_packed(memory: OpenMemory) -> str:
    setting = memory.content.setting
    return setting_name(setting.name, setting.value) if setting else packed(memory).text


def _download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
