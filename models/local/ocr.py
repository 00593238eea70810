"""The program that reads the Chinese and English in a picture. RapidOCR's package holds its models."""

from models import local, pictures

AREA, SIDE = 4_000_000, 8000  # a long screenshot stays legible
LEAST_SIDE = 736  # the detector would blow a narrower picture up to this, whatever its length


def read(data: bytes) -> str:
    picture = pictures.decode(data, AREA, SIDE, LEAST_SIDE)
    from rapidocr import RapidOCR
    from rapidocr.utils.output import RapidOCROutput

    found = RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": SIDE})(picture)
    if not isinstance(found, RapidOCROutput) or found.boxes is None or not found.txts:
        return ""
    lines: list[str] = []
    bottom = -1.0
    for box, text in zip(found.boxes, found.txts, strict=True):
        # Pieces come in reading order. Those of one row stay together, so that a price stays with its item.
        if box[:, 1].mean() < bottom:
            lines[-1] += f"  {text}"
        else:
            lines.append(text)
            bottom = box[:, 1].max()
    return "\n".join(lines)


if __name__ == "__main__":
    local.work(read)
