from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import UnreadablePostError
from django.urls import path, reverse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Name, Shape
from profiles.api.views.base import PersonView
from profiles.api.views.conversations import JobShape
from profiles.jobs.queue import job_of
from profiles.models import Job
from profiles.transfer.faults import BrokenFile
from profiles.transfer.importing import import_upload
from profiles.transfer.reports import tally_of
from profiles.transfer.surveying import Choice, UserIdNeeded
from profiles.transfer.uploads import discard, receive
from profiles.vault.uploads import CHUNK


class ImportOptions(Shape):
    user_id = Name(max_length=255, required=False, help_text="Whose memories to take, if the file has several ids.")


class DroppedShape(Shape):
    place = serializers.CharField(help_text="Where it is in the file.")
    reason = serializers.CharField()


class CountsShape(Shape):
    imported = serializers.IntegerField(default=0, help_text="Memories that were kept.")
    conversations = serializers.IntegerField(default=0, help_text="Conversations that were learnt from.")
    notes = serializers.IntegerField(default=0, help_text="Notes of conversations that were kept.")
    known = serializers.IntegerField(default=0, help_text="Items that had been imported before.")
    refused = serializers.IntegerField(default=0, help_text="Items that were deleted, not allowed, or only a secret.")
    skipped = serializers.IntegerField(default=0, help_text="Parts that could not be read, or are no memory.")
    dropped = DroppedShape(many=True, help_text="The first 1,000 that were refused or skipped.")
    warnings = serializers.ListField(child=serializers.CharField(), help_text="About the file as a whole.")


class ImportJobShape(JobShape):
    report = serializers.SerializerMethodField()
    stopped = serializers.SerializerMethodField(help_text="It ended before all was done.")

    def get_stopped(self, job: Job) -> bool:
        return job.has_stopped

    @extend_schema_field(CountsShape)
    def get_report(self, job: Job) -> dict[str, Any]:
        return CountsShape.write(tally_of(job).report())


class ReportShape(CountsShape):
    format = serializers.CharField()
    job = ImportJobShape(allow_null=True)


class Import(PersonView):
    query_shapes = {"POST": ImportOptions}

    @extend_schema(
        summary="Import a file",
        request={"application/octet-stream": OpenApiTypes.BINARY, "application/zip": OpenApiTypes.BINARY},
        responses={201: ReportShape, 202: ReportShape},
    )
    def post(self, request: Request, user: str) -> Response:
        """The file is the body, and its format is recognised from its content. A large one is imported by a job."""
        choice, access = Choice(**self.query()), self.access.for_writing()
        if request.content_type.startswith("multipart/"):
            raise UnsupportedMediaType(request.content_type, _("Send the file itself as the body, and not a form."))
        upload = receive(access, _body(request))
        try:
            report = import_upload(access, upload, choice)
        except UserIdNeeded as question:
            return Response({question.field: [question.message], "user_ids": question.user_ids}, 400)
        finally:
            discard(upload)
        if report.job:
            location = reverse("api-import-job", args=[user, report.job.id])
            return Response(ReportShape.write(report), 202, headers={"Location": location})
        return Response(ReportShape.write(report), 201)


class OneImport(PersonView):
    @extend_schema(summary="Follow an import", responses=ImportJobShape)
    def get(self, request: Request, user: str, id: UUID) -> Response:
        """The job, with its report so far. It survives a restart, and stops if its agent is revoked."""
        return Response(ImportJobShape.write(job_of(self.access, id)))


def _body(request: Request) -> Iterator[bytes]:
    try:
        while request.stream and (chunk := request.stream.read(CHUNK)):
            yield chunk
    except UnreadablePostError:
        raise BrokenFile(_("The upload did not arrive whole.")) from None


routes = [
    path("import", Import.as_view(), name="api-import"),
    path("import/<uuid:id>", OneImport.as_view(), name="api-import-job"),
]
