"""Pictures: preparing them, sending them to models that may not see, and reading their text."""

import io
import sys

import pytest
from PIL import Image

from core.i18n import Refusal
from core.settings import ModelSettings
from models import catalogue, types
from models.media import picture_cache, pictures, thread_limit
from models.media.picture_cache import PictureCache
from models.types import NoAnswer
from tests.models.media import SAMPLES, needs_ocr, saved, sign
from tests.models.rig import table
from tests.standins.model import Failure
from tools.formats import detect

PICTURE = pictures.prepare(saved(sign("hello")))
SHOWN = [{"role": "user", "content": "what is this?", "pictures": [PICTURE]}]


def prepared(image, kind="PNG", **options):
    return Image.open(io.BytesIO(pictures.prepare(saved(image, kind, **options)).jpeg))


def contents(server):
    return [request["messages"][0]["content"] for request in server.requests]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photo_is_turned_upright_scaled_down_and_stripped(kind):
    photo = Image.new("RGB", (1800, 1200), "blue")
    photo.paste("red", (0, 0, 900, 1200))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F], exif[0x8825] = 6, "hush", {1: "N", 2: (59.0, 54.0, 0.0)}
    jpeg = pictures.prepare(saved(photo, kind, exif=exif.tobytes(), comment="hush", xmp=b"hush")).jpeg
    sent = Image.open(io.BytesIO(jpeg))
    assert sent.height / sent.width == pytest.approx(1.5, 0.01) and sent.width * sent.height <= pictures.AREA
    assert sent.getpixel((400, 10))[0] > 200 and sent.getpixel((10, 1200))[2] > 200
    assert not sent.getexif() and b"hush" not in jpeg


def test_odd_pictures_stay_what_they_look_like():
    assert prepared(Image.new("RGBA", (50, 50))).getpixel((9, 9)) == (255, 255, 255)
    assert prepared(Image.new("I;16", (50, 50), 32896)).getpixel((9, 9)) == (128, 128, 128)
    assert prepared(Image.new("CMYK", (50, 50), (0, 0, 0, 255)), "JPEG").getpixel((9, 9)) == (0, 0, 0)
    assert prepared(Image.new("P", (9000, 1)), "GIF").size == (pictures.SIDE, pictures.LEAST_SIDE)


def test_an_iphones_photo_is_read_upright():
    data = (SAMPLES / "turned.heic").read_bytes()  # stored 128 wide and 64 high, with a quarter turn
    assert detect.is_picture(data)
    assert Image.open(io.BytesIO(pictures.prepare(data).jpeg)).size == (64, 128)


async def test_a_picture_that_unpacks_to_250_mb_is_decoded_apart_and_once(monkeypatch):
    data = saved(Image.new("RGB", (7900, 7900), "teal"), compress_level=1)
    cache = PictureCache()
    monkeypatch.setattr(Image, "open", None)  # so it cannot have been this process
    first = await cache.prepare("person:1", data)
    assert await cache.prepare("person:1", data) is first


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds the cap")
async def test_a_picture_that_needs_too_much_memory_is_refused(monkeypatch):
    monkeypatch.setattr(picture_cache, "MEMORY_MB", 100)
    with pytest.raises(Refusal, match="memory"):
        await PictureCache().prepare("person:1", saved(Image.new("L", (7900, 7900)).convert("LA"), compress_level=1))


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b"<svg/>", "not a picture"),
        (lambda: saved(sign("x"), "EPS"), "not a picture"),
        (lambda: saved(sign("x"))[:200], "not a picture"),
        (lambda: bytes(31 * 2**20), "30 MB"),
        (lambda: saved(Image.new("1", (9000, 8000))), "64 megapixels"),
        (lambda: saved(Image.new("1", (14000, 14000))), "64 megapixels"),
    ],
)
def test_what_cannot_be_sent_is_refused(make, told):
    with pytest.raises(Refusal, match=told):
        pictures.prepare(make())


def test_sight_is_guessed_from_the_name_unless_it_is_set():
    def sees(name, **more):
        return catalogue.facts_of(ModelSettings(model=name, **more)).sees

    assert all(map(sees, ["openai/gpt-4o-mini", "anthropic/claude-sonnet-5-5", "ollama/qwen2.5vl:7b", "zai/glm-4.5v"]))
    assert not any(map(sees, ["deepseek/deepseek-chat", "o3-mini", "ollama/gemma3:1b", "hosted_vllm/qwen3", "gpt-oss"]))
    assert sees("openai/mine", sees=True) and not sees("gpt-4o", sees=False)


async def test_a_model_that_sees_gets_the_picture_and_its_bytes_are_not_counted(open_gateway, model):
    rig = await open_gateway(main=table(model.url, sees=True))
    await rig.ask(SHOWN)
    parts = [{"type": "image_url", "image_url": {"url": PICTURE.url}}, {"type": "text", "text": "what is this?"}]
    assert model.requests[0]["messages"] == [{"role": "user", "content": parts}]
    assert pictures.TOKENS < types.count_tokens(SHOWN) < pictures.TOKENS + 20


async def test_a_blind_fallback_gets_a_note_and_sight_follows_the_route(open_gateway, model, spare):
    rig = await open_gateway(main=table(model.url, sees=True), spare=table(spare.url, tier="device"))
    assert [rig.gateway.sees(rig.info(private=private)) for private in (False, True)] == [True, False]
    assert not (await open_gateway()).gateway.sees(rig.info())
    model.plays(Failure(401))
    await rig.ask(SHOWN)
    [note] = contents(spare)
    assert "could not be shown" in note and note.endswith("what is this?")


@pytest.mark.parametrize(
    ("complaint", "for_good"),
    [
        (Failure(400, "messages[0]: unknown variant `image_url`, expected `text`"), True),
        (Failure(400, "Invalid content type. image_url is only supported by certain models."), True),
        (Failure(404, "No endpoints found that support image input"), True),
        (Failure(500, "image input is not supported - hint: you may need to provide the mmproj"), True),
        (Failure(400, "You uploaded an unsupported image."), False),
        (Failure(400, "参数非法"), False),
    ],
)
async def test_a_model_that_refuses_a_picture_is_asked_again_without_it(open_gateway, model, complaint, for_good):
    rig = await open_gateway(main=table(model.url, sees=True))
    model.plays(complaint, "I cannot see it.")
    assert (await rig.ask(SHOWN)).text == "I cannot see it."
    assert "could not be shown" in contents(model)[1]
    assert rig.gateway.sees(rig.info()) != for_good
    await rig.ask(SHOWN)
    assert isinstance(contents(model)[2], str) == for_good


async def test_a_refusal_that_is_not_about_the_picture_is_still_told(open_gateway, model):
    rig = await open_gateway(main=table(model.url, sees=True))
    model.default = Failure(400, "no thanks")
    with pytest.raises(NoAnswer, match="no thanks"):
        await rig.ask(SHOWN)
    assert len(model.requests) == 2


@needs_ocr
async def test_chinese_and_english_are_read_row_by_row_from_a_long_screenshot(rig):
    screenshot = Image.new("RGB", (560, 3000), "white")
    screenshot.paste(Image.open(SAMPLES / "receipt.png"), (0, 2600))
    text = await rig.gateway.read_picture(rig.info(private=True), saved(screenshot, "JPEG"))
    assert text.replace(" ", "").splitlines() == ["幸福超市Receipt", "牛奶两盒18.50", "Greentea42.00"]
    assert [(row.model, row.tier, row.outcome) for row in await rig.ledger()] == [("ocr", "device", "ok")]


@needs_ocr
@pytest.mark.parametrize("degrees", [90, 180, 270])
async def test_a_picture_is_read_whichever_way_is_up(rig, degrees):
    turned = sign("Parcel 5821 is at the door").rotate(degrees, expand=True)
    assert await rig.gateway.read_picture(rig.info(), saved(turned)) == "Parcel 5821 is at the door"


@needs_ocr
async def test_a_picture_without_text_gives_none_and_a_file_that_is_none_is_refused(rig):
    assert await rig.gateway.read_picture(rig.info(), saved(Image.linear_gradient("L"))) == ""
    with pytest.raises(NoAnswer, match="not a picture"):
        await rig.gateway.read_picture(rig.info(), b"%PDF")


async def test_without_the_extra_it_is_named(rig, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    with pytest.raises(NoAnswer, match="extra `ocr`"):
        await rig.gateway.read_picture(rig.info(), saved(sign("x")))


@pytest.mark.parametrize(("given", "limit"), [("2", 2), ("", None), ("4,2", None)])
def test_the_owner_can_limit_a_local_models_threads(monkeypatch, given, limit):
    monkeypatch.setenv("OMP_NUM_THREADS", given)
    assert thread_limit() == limit
