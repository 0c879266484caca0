from django.urls import include, path

from profiles.web.views import agents, agents_log, agents_tokens, privacy, privacy_forgetting, privacy_transfer

one_agent = [
    path("", agents.agent, name="agent"),
    path("allow", agents.allow, name="agent-allow"),
    path("revoke", agents.revoke, name="agent-revoke"),
    path("let-back", agents.let_back, name="agent-let-back"),
    path("forget", agents.forget, name="agent-forget"),
    path("told", agents_log.log, name="agent-told"),
    path("withheld", agents_log.withheld, name="agent-withheld"),
    path("token/rotate", agents_tokens.rotate, name="token-rotate"),
    path("token/confirm", agents_tokens.confirm, name="token-confirm"),
    path("token/revoke", agents_tokens.revoke, name="token-revoke"),
]
urlpatterns = [
    path("agents/", agents.agents, name="agents"),
    path("agents/grid", agents.grid, name="agents-grid"),
    path("agents/log", agents_log.log, name="access-log"),
    path("agents/admins", agents_log.log, {"admins": True}, name="reveals"),
    path("agents/tokens", agents_tokens.make, name="token-make"),
    path("agents/<uuid:id>/", include(one_agent)),
    path("privacy/", privacy.privacy, name="privacy"),
    path("privacy/pause", privacy.pause, {"paused": True}, name="learning-pause"),
    path("privacy/resume", privacy.pause, {"paused": False}, name="learning-resume"),
    path("privacy/choose", privacy.choose, name="privacy-choose"),
    path("privacy/transcripts", privacy.transcripts, name="transcripts"),
    path("privacy/transcripts/learn", privacy.relearn, name="transcripts-learn"),
    path("privacy/forget", privacy_forgetting.forget, name="privacy-forget"),
    path("privacy/clear", privacy_forgetting.clear_memory, name="privacy-clear"),
    path("privacy/erase", privacy_forgetting.erase_everything, name="privacy-erase"),
    path("privacy/afresh", privacy_forgetting.start_afresh, name="privacy-afresh"),
    path("privacy/export.<slug:extension>", privacy_transfer.export, name="privacy-export"),
    path("privacy/pack", privacy_transfer.pack, name="privacy-pack"),
    path("privacy/import", privacy_transfer.upload, name="import-upload"),
    path("privacy/import/<uuid:id>", privacy_transfer.review, name="import-review"),
    path("privacy/import/<uuid:id>/progress", privacy_transfer.progress, name="import-progress"),
]
