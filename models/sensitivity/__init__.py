"""What must not reach a cloud model as it stands: finding it, hiding it, and putting it back."""

from models.sensitivity.detector import find
from models.sensitivity.findings import Finding, Kind
from models.sensitivity.health import is_about_health
from models.sensitivity.veil import Veil

__all__ = ["Finding", "Kind", "Veil", "find", "is_about_health"]
