"""The scene format: one JSON document for links, scene files and autosave.

Its keys are the scene's own fields. A value equal to its default is left out, so the defaults are
part of the format and must never change. A page's part that is absent stays the reader's own.
"""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass, replace
from typing import Any, get_type_hints

import msgspec

from bncore import examples, limits
from bncore.errors import N_, Error, TooLarge, some
from bncore.formats import native
from bncore.inference.evidence import checked
from bncore.model import edits
from bncore.model.network import Network
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.translated import LANGUAGES, example_language

FORMAT = "bayes-workbench-scene"
VERSION = 1
PAGES = ("network", "inference", "robot", "bayes", "joint", "independence", "practice")
_TYPES = get_type_hints(Scene)
_BLANK = Scene()
# These name the network's nodes, so they are replaced along with it.
_WITH_NETWORK = ("network", "example", "evidence", "query", "selected", "explain", "inference")


@dataclass(frozen=True)
class Shared:
    """Some or all of a scene's fields, and the page that shows them."""

    page: str
    parts: Mapping[str, Any]
    concealed: bool = False


class _Header(msgspec.Struct):
    format: str
    version: int
    page: str = "network"
    concealed: bool = False


class _Example(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    example: str
    language: str = "en"
    positions: list[tuple[float, float] | None] = []


def needed(page: str, scene: Scene) -> tuple[str, ...]:
    """The fields of the scene that a page shows."""
    if page in ("network", "inference"):
        return ("exact", *_WITH_NETWORK)
    shows_network = {
        "independence": scene.independence.view != "structures",
        "joint": scene.joint.source == "network",
    }
    return ("exact", page, *(_WITH_NETWORK if shows_network.get(page) else ()))


def taken(scene: Scene, page: str, names: Iterable[str] = _TYPES, *, hide: bool = False) -> Shared:
    return Shared(page, {name: getattr(scene, name) for name in names}, hide)


def applied(scene: Scene, shared: Shared) -> Scene:
    return replace(scene, **shared.parts)


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value) if field.init)
        return {field.name: _plain(item) for field, item in pairs if item != _default(field)}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return float(value) if isinstance(value, float) else value  # NumPy's floats are no JSON


def network_data(network: Network, example: str) -> Any:
    language = example_language(replace(_BLANK, network=network, example=example))
    if language is None:
        return native.to_data(network)
    positions = [node.position for node in network]
    return msgspec.to_builtins(_Example(example, language, positions if any(positions) else []))


def to_data(shared: Shared) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT, "version": VERSION, "page": shared.page}
    if shared.concealed:
        data["concealed"] = True
    for name, value in shared.parts.items():
        if name == "network":
            data[name] = network_data(value, shared.parts["example"])
        elif is_dataclass(value) or value != getattr(_BLANK, name):
            data[name] = _plain(value)
    return data


def _network(data: object) -> Network:
    if not (isinstance(data, dict) and "example" in data):
        return native.from_data(data)
    named = msgspec.convert(data, _Example)
    if named.example not in examples.NAMES or named.language not in LANGUAGES:
        raise _newer(f"{named.example[:40]} ({named.language[:10]})")
    network = examples.get(named.example, named.language).network
    if len(named.positions) not in (0, len(network)):
        raise _damaged("positions")
    return edits.move_nodes(network, dict(zip(network.names, named.positions, strict=False)))


def _check_known(data: object, value: Any) -> None:
    """msgspec skips a dataclass's unknown fields, which would open some other scene."""
    if isinstance(data, dict):
        known = value
        if is_dataclass(value):
            known = {field.name: getattr(value, field.name) for field in fields(value)}
        for key, item in data.items():
            if key in known:
                _check_known(item, known[key])
            elif is_dataclass(value):
                raise _newer(key[:40])
    elif isinstance(data, list):
        for item, converted in zip(data, value, strict=False):
            _check_known(item, converted)


def _part(name: str, data: object) -> object:
    if name not in _TYPES:
        raise _newer(name[:40])
    if name == "network":
        return _network(data)
    value = msgspec.convert(data, _TYPES[name])
    _check_known(data, value)
    return value


def _check_names(scene: Scene) -> None:
    checked(scene.network, scene.evidence)
    named = [*scene.query, *filter(None, [scene.selected])]
    if unknown := [name for name in named if name not in scene.network]:
        raise _damaged(", ".join(some(unknown, 3))[:100])
    if len(set(scene.query)) < len(scene.query):
        raise _damaged("query")
    if scene.example not in ("", *examples.NAMES):
        raise _newer(scene.example[:40])


def from_data(data: object) -> Shared:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise _not_a_scene()
    try:
        header = msgspec.convert(data, _Header)
        if header.version != VERSION:
            raise _newer(f"version {header.version}")
        if header.page not in PAGES:
            raise _newer(header.page[:40])
        given = {key: _part(key, data[key]) for key in data if key not in _Header.__struct_fields__}
    except (msgspec.ValidationError, ArithmeticError, LookupError) as error:
        raise _damaged(str(error)[:200]) from None
    if "network" not in given and given.keys() & set(_WITH_NETWORK):
        raise _damaged("network")
    implied = ("exact", *_WITH_NETWORK) if "network" in given else ("exact",)
    shared = Shared(header.page, {**taken(_BLANK, "", implied).parts, **given}, header.concealed)
    _check_names(applied(_BLANK, shared))
    return shared


def parsed(text: bytes | str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise _not_a_scene() from None


def write(shared: Shared) -> bytes:
    return msgspec.json.encode(to_data(shared))


def read(text: bytes) -> Shared:
    if len(text) > limits.FILE_BYTES:
        raise TooLarge(
            N_("A scene file may hold at most {limit} MB. Share a smaller network."),
            limit=limits.FILE_BYTES // 2**20,
        )
    return from_data(parsed(text.removeprefix(b"\xef\xbb\xbf")))


def _not_a_scene() -> Error:
    return Error(
        N_(
            "This is not a whole scene file. Download it again from Share, or, if it is a network "
            "file, use Open on the Network page."
        )
    )


def _damaged(cause: str) -> Error:
    return Error(N_("The scene is damaged ({cause}). Ask for it to be shared again."), cause=cause)


def _newer(cause: str) -> Error:
    return Error(
        N_("The scene uses “{cause}”, which this copy of the app lacks. Open it in a newer copy."),
        cause=cause,
    )
