from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from profiles.api.fields import Member, Shape
from profiles.api.views.base import PersonView
from profiles.language.labels import Section
from profiles.transfer.export import stream_json
from profiles.transfer.packing import USUAL_SECTIONS, export_pack
from profiles.transfer.rendering import stream_csv, stream_markdown

FILES = {
    "json": ("prefsite.json", "application/json"),
    "markdown": ("prefsite.md", "text/markdown; charset=utf-8"),
    "csv": ("prefsite.csv", "text/csv; charset=utf-8"),
    "pack": ("memory-pack.json", "application/json"),
}
RENDERERS = {"json": stream_json, "markdown": stream_markdown, "csv": stream_csv}
DOCUMENT = {
    "type": "object",
    "description": "An export or a memory pack. Its JSON schema is at /static/prefsite/export.schema.json.",
    "required": ["format", "version", "memories"],
}


class ExportOptions(Shape):
    format = serializers.ChoiceField(list(FILES), default="json")
    section = serializers.ListField(child=Member(Section), required=False, help_text="The sections of a pack.")


class Export(PersonView):
    query_shapes = {"GET": ExportOptions}

    @extend_schema(
        summary="Export all that this agent may see",
        responses={(200, "application/json"): DOCUMENT, (200, "text/markdown"): str, (200, "text/csv"): str},
    )
    def get(self, request: Request, user: str) -> StreamingHttpResponse:
        """It is sent as it is written, so what is deleted during a slow download is left out of the rest."""
        options = self.query()
        if options["format"] == "pack":
            content = iter([export_pack(self.access, sections=options.get("section") or USUAL_SECTIONS)])
        else:
            content = RENDERERS[options["format"]](self.access)
        name, content_type = FILES[options["format"]]
        disposition = content_disposition_header(as_attachment=True, filename=name)
        return StreamingHttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """`format` chooses, so `Accept: text/csv` is no reason to refuse."""
        return super().perform_content_negotiation(request, force=True)
