"""Take a memory away, and bring one in."""

from uuid import UUID

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from profiles.access.reach import as_person
from profiles.errors import Forbidden, Invalid, Missing
from profiles.index.opened import OpenMemory
from profiles.language.labels import Section
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.names import setting_name
from profiles.transfer.export import stream_json
from profiles.transfer.formats import prefsite
from profiles.transfer.importing import import_of, import_upload
from profiles.transfer.omissions import MOST_NAMED
from profiles.transfer.packing import USUAL_SECTIONS, export_pack, is_harmless, pack_preview, packed
from profiles.transfer.previewing import preview, receive_pasted
from profiles.transfer.rendering import stream_csv, stream_markdown
from profiles.transfer.reports import tally_of
from profiles.transfer.uploads import SealedUpload, SealingUploadHandler, discard, upload_of
from profiles.vault.uploads import SealedFile
from profiles.web.pages import INVALID, PageRequest, panel, person_page, require_form
from profiles.web.privacy_forms import ImportForm, TickForm

EXPORTS = {
    "json": (stream_json, "application/json"),
    "md": (stream_markdown, "text/markdown; charset=utf-8"),
    "csv": (stream_csv, "text/csv; charset=utf-8"),
}


@person_page  # type: ignore[arg-type]
@require_safe
def export(request: PageRequest, extension: str) -> StreamingHttpResponse:
    if extension not in EXPORTS:
        raise Http404
    write, content_type = EXPORTS[extension]
    return StreamingHttpResponse(write(request.access), content_type, headers=_saved_as(f"memory.{extension}"))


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
    return HttpResponse(content, "application/json", headers=_saved_as("memory-pack.json"))


@csrf_exempt
@person_page
@require_POST
def upload(request: PageRequest) -> HttpResponse:
    """The CSRF check reads the body, so it comes only once the handler that seals is in place."""
    request.upload_handlers = [SealingUploadHandler(request.access)]
    try:
        return _uploaded(request)
    except RequestDataTooBig:
        return _refused(request, _("That is too much to paste. Save it as a file, and upload that."))


@person_page
@require_form
def review(request: PageRequest, id: UUID) -> HttpResponse:
    try:
        return _reviewed(request, upload_of(request.access, id))
    except Missing:  # it has been imported, or else it is gone
        return _progress(request, id)


@person_page
@require_safe
def progress(request: PageRequest, id: UUID) -> HttpResponse:
    return _progress(request, id)


@csrf_protect
def _uploaded(request: PageRequest) -> HttpResponse:
    if isinstance(file := request.FILES.get("file"), SealedUpload):
        return redirect("import-review", file.upload.id)
    if "pasted" not in request.POST:
        return _refused(request, _("Choose a file first."))
    try:
        return redirect("import-review", receive_pasted(request.access, request.POST["pasted"]).id)
    except Invalid as refusal:
        context = {"pasted": request.POST["pasted"], "paste_error": refusal.message}
        return panel(request, "privacy/upload.html", context, title=_("Import"), status=INVALID)


def _reviewed(request: PageRequest, waiting: SealedFile) -> HttpResponse:
    access = request.access
    if "cancelled" in request.POST:
        discard(waiting)
        return redirect("privacy")
    try:
        found = preview(access, waiting)
    except Invalid as refusal:
        return _refused(request, refusal.message)
    posted = request.POST if request.method == "POST" else None
    form = ImportForm(posted, preview=found, is_unticked="unticked" in request.GET)
    if form.is_valid():
        if "resumed" in request.POST:
            set_privacy(access, learning_paused=False)
            access = as_person(request.user)  # type: ignore[arg-type]
        try:
            import_upload(access, waiting, form.choice())
            return redirect("import-progress", waiting.id)
        except Forbidden:
            form.add_error(None, _("Nothing was imported. Resume learning, or untick the conversations."))
        except Invalid as refusal:
            form.refuse(refusal)
    context = {
        "form": form,
        "preview": found,
        "known": sum(entry.is_known for entry in found.entries),
        "has_log": found.format == prefsite.NAME,
        "is_paused": found.has_chats and access.profile.details.privacy.learning_paused,
    }
    return render(request, "privacy/import.html", context, status=INVALID if form.errors else 200)


def _refused(request: PageRequest, error: str, status: int = INVALID) -> HttpResponse:
    return panel(request, "privacy/upload.html", {"error": error}, title=_("Import"), status=status)


def _progress(request: PageRequest, id: UUID) -> HttpResponse:
    try:
        job = import_of(request.access, id)
    except Missing:
        return _refused(request, _("This upload has been imported, or has expired. Upload the file again."), 404)
    report = tally_of(job).report()
    context = {
        "report": report,
        "job": job if job.due_at else None,
        "has_stopped": job.has_stopped,
        "failure": job.failure if job.status == "failed" else None,
        "has_more_dropped": len(report.dropped) == MOST_NAMED,
    }
    return panel(request, "privacy/progress.html", context, title=_("Import"))


def _as_packed(memory: OpenMemory) -> str:
    setting = memory.content.setting
    return setting_name(setting.name, setting.value) if setting else packed(memory).text


def _saved_as(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
