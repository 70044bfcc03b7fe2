"""The tile layers of a map from the Tiled editor, as XML (.tmx) or JSON (.tmj)."""

import base64
import struct
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.level_import.grid import Grid

ALL = "all"  # the name of the visible layers, laid over each other
TILE_BITS = 0x0FFFFFFF  # of a tile's number. The others say how it is flipped or turned
MOST_TILES = 1_000_000  # in all layers together
ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)

Cells = dict[tuple[int, int], int]  # the tile's number at each (x, y). Empty cells are left out
Json = dict[str, Any]


class _Layer(NamedTuple):
    name: str
    is_visible: bool
    cells: Cells


def _numbers(data: Any, compression: str, count: int) -> list[int]:
    """Decodes a layer's data, which is a list of numbers, or else base64."""
    if not isinstance(data, str):
        return [int(number) for number in data]
    if compression not in ("", "zlib", "gzip"):
        hint = "In Tiled, set Map Properties > Tile Layer Format to CSV, and save it again."
        raise NeurocadeError(f"its layers are compressed with {compression:.20}. {hint}")
    packed = base64.b64decode(data)
    if compression:
        packed = zlib.decompressobj(ZLIB_OR_GZIP).decompress(packed, 4 * count + 1)
    return [number for (number,) in struct.iter_unpack("<I", packed)]


def _tile_layers(group: Json, is_visible: bool = True) -> Iterator[tuple[Json, bool]]:
    """Yields the tile layers from the bottom up. One in a hidden group is hidden."""
    for layer in group["layers"]:
        shows = is_visible and layer.get("visible", True) not in (False, "0")
        if "layers" in layer:
            yield from _tile_layers(layer, shows)
        elif "data" in layer or "chunks" in layer:
            yield layer, shows


def _check_size(tiles: int) -> None:
    if tiles > MOST_TILES:
        raise NeurocadeError(f"its layers have more than {MOST_TILES:,} tiles in all.")


def _layers(tiled: Json) -> Iterator[_Layer]:
    """Yields the layers that hold any tile. Those of an infinite map come in chunks."""
    total = 0
    for layer, is_visible in _tile_layers(tiled):
        name, cells = str(layer.get("name", "")), Cells()
        for chunk in layer.get("chunks", [layer]):
            left, top = int(chunk.get("x", 0)), int(chunk.get("y", 0))
            width, height = (int(chunk.get(side) or tiled[side]) for side in ("width", "height"))
            _check_size(total := total + abs(width * height))
            numbers = _numbers(chunk["data"], layer.get("compression", ""), abs(width * height))
            if len(numbers) != width * height:
                raise NeurocadeError(
                    f"the layer {name!r:.60} does not hold {width}x{height} tiles."
                )
            for index, number in enumerate(numbers):
                if tile := number & TILE_BITS:
                    cells[left + index % width, top + index // width] = tile
        if cells:
            yield _Layer(name, is_visible, cells)


def _grids(tiled: Json) -> list[Grid]:
    if tiled.get("orientation") in ("hexagonal", "staggered"):
        raise NeurocadeError(f"the map is {tiled['orientation']}. A level has square tiles.")
    layers = list(_layers(tiled))
    if not layers:
        raise NeurocadeError("no tile layer of the map has any tile. Objects are not read.")
    if tiled.get("infinite") in (True, "1"):
        xs, ys = zip(*(cell for layer in layers for cell in layer.cells), strict=True)
        columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    else:
        columns, rows = range(int(tiled["width"])), range(int(tiled["height"]))
    if not columns or not rows:
        raise ValueError("the map has no size")
    _check_size(len(columns) * len(rows) * len(layers))
    if len(visible := [layer for layer in layers if layer.is_visible]) > 1:
        stacked = {cell: tile for layer in visible for cell, tile in layer.cells.items()}
        layers.append(_Layer(ALL, True, stacked))
    return [
        Grid([[str(cells.get((x, y), 0)) for x in columns] for y in rows], name=name)
        for name, _, cells in layers
    ]


def _xml_data(element: ElementTree.Element, encoding: str | None) -> Any:
    if encoding is None:
        return [tile.get("gid", 0) for tile in element.findall("tile")]
    text = element.text or ""
    return text.replace(",", " ").split() if encoding == "csv" else text


def _as_json(element: ElementTree.Element) -> Json:
    """Gives a map, a group or a layer of XML the shape that it has in JSON."""
    fields: Json = dict(element.attrib)
    data = element.find("data")
    if element.tag in ("map", "group"):
        fields["layers"] = [_as_json(each) for each in element if each.tag in ("layer", "group")]
    elif data is not None:
        encoding, fields["compression"] = data.get("encoding"), data.get("compression", "")
        fields["data"] = _xml_data(data, encoding)
        if chunks := data.findall("chunk"):
            fields["chunks"] = [c.attrib | {"data": _xml_data(c, encoding)} for c in chunks]
        elif not fields["data"]:  # an infinite map's layer with nothing on it
            del fields["data"]
    return fields


def is_tiled(data: Any) -> bool:
    """Whether this JSON is a map of Tiled's."""
    return isinstance(data, dict) and {"layers", "tilewidth"} <= data.keys()


def tiled_grids(tiled: Json | str, source: str) -> list[Grid]:
    """Reads a grid for each layer of a map, from its JSON or the text of its XML."""
    try:
        return _grids(_as_json(ElementTree.fromstring(tiled)) if isinstance(tiled, str) else tiled)
    except NeurocadeError as error:
        raise NeurocadeError(f"{source}: {error}") from error
    except ElementTree.ParseError as error:
        raise NeurocadeError(f"{source}: damaged XML ({error}).") from error
    except _DAMAGE as error:
        raise NeurocadeError(f"{source}: not a Tiled map, or a damaged one.") from error
