from consolidation.models.runs import Run
from consolidation.models.snapshots import ProfileQuality, Snapshot

__all__ = ["ProfileQuality", "Run", "Snapshot"]
