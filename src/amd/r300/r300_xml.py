# SPDX-License-Identifier: MIT
"""Reads and checks the hardware description. docs/hardware.md explains the elements."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass


@dataclass
class Value:
    number: int
    name: str
    attrib: dict[str, str]


class Enum:
    def __init__(self, node: ET.Element) -> None:
        self.name = node.attrib["name"]
        self.prefix = "R300_" + node.get("prefix", self.name).upper()
        self.doc = node.get("doc")
        self.is_opcodes = len(node) > 0
        self.values = [Value(int(v.attrib["n"]), v.attrib["name"], v.attrib) for v in node]
        number = -1
        for item in node.get("values", "").split():
            given, _, name = item.rpartition("=")
            number = int(given, 0) if given else number + 1
            self.values.append(Value(number, name, {}))


@dataclass
class Piece:
    """Bits low to low + width - 1 of the word are the value's, from bit `shift` up."""
    low: int
    width: int
    shift: int

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1


class Field:
    def __init__(self, node: ET.Element) -> None:
        self.name = node.attrib["name"]
        self.type = node.get("type")
        self.doc = node.get("doc")
        self.count = int(node.get("count", 1))
        self.width = 0
        self.pieces: list[Piece] = []
        for bits in reversed(node.attrib["bits"].split(",")):
            high, _, low = bits.partition(":")
            piece = Piece(int(low or high), int(high) - int(low or high) + 1, self.width)
            self.pieces.append(piece)
            self.width += piece.width
        self.stride = int(node.get("stride", self.width))

    @property
    def c_type(self) -> str:
        return "int" if self.type == "int" else "bool" if self.width == 1 else "unsigned"

    def elements(self) -> list[tuple[str, list[Piece]]]:
        """The C name and the bits of each element."""
        return [(f"{self.name}[{i}]" if self.count > 1 else self.name,
                 [Piece(p.low + i * self.stride, p.width, p.shift) for p in self.pieces])
                for i in range(self.count)]


class Word:
    """The layout of 32 bits; with an address, a register or an array of them."""

    def __init__(self, node: ET.Element, families: int) -> None:
        chips = node.get("chips", "")
        prefix = node.get("prefix", chips if chips in ("r400", "r500") else "r300")
        self.name = node.attrib["name"]
        self.c_name = f"{prefix}_{self.name.lower()}"
        self.doc = node.get("doc")
        self.type = node.get("type")
        self.reloc = node.get("reloc", "none")
        self.families = families
        self.count = int(node.get("count", 1))
        self.stride = int(node.get("stride", 4))
        self.addresses = [int(node.attrib["at"], 16) + i * self.stride
                          for i in range(self.count) if node.tag == "reg"]
        self.fields = [Field(child) for child in node]
        self.mask = 0
        for field in self.fields:
            for piece in (p for _, pieces in field.elements() for p in pieces):
                if self.mask & piece.mask << piece.low or piece.low + piece.width > 32:
                    raise ValueError(f"{self.name}.{field.name} does not have its bits to itself")
                self.mask |= piece.mask << piece.low


class Hardware:
    def __init__(self, paths: list[str]) -> None:
        nodes = [node for path in paths for node in ET.parse(path).getroot()]

        def tagged(*tags: str) -> list[ET.Element]:
            return [node for node in nodes if node.tag in tags]

        self.generations = {node.attrib["name"]: node.attrib for node in tagged("generation")}
        self.chips = [node.attrib for node in tagged("chip")]
        self.features = [node.attrib for node in tagged("feature")]
        self.enums = [Enum(node) for node in tagged("enum")]
        self.words = [Word(node, self.families(node.attrib)) for node in tagged("word", "reg")]
        self.registers = [word for word in self.words if word.addresses]
        self.writable = [(int(span[:4], 16), int(span[-4:], 16), self.families(node.attrib))
                         for node in tagged("writable") for span in node.attrib["ranges"].split()]
        self.check_registers()

    def families(self, attrib: dict[str, str]) -> int:
        """A `chips` attribute, such as "r400 r500" or "all -R300", as a bit for each family."""
        mask = 0
        for term in attrib.get("chips", "all").split():
            named = sum(1 << i for i, chip in enumerate(self.chips)
                        if term.lstrip("-") in ("all", chip["name"], chip["generation"]))
            if not named and term != "none":
                raise ValueError(f"{term} names no chip")
            mask = mask & ~named if term.startswith("-") else mask | named
        return mask

    def writers(self) -> dict[int, int]:
        """The families that may write each address."""
        table: dict[int, int] = {}
        for first, last, families in self.writable:
            for address in range(first, last + 4, 4):
                table[address] = table.get(address, 0) | families
        return table

    def layout(self, register: Word) -> Word:
        """The word that has the register's fields."""
        return next((word for word in self.words if word.name == register.type), register)

    def check_registers(self) -> None:
        free = self.writers()
        for register in self.registers:
            for address in register.addresses:
                if register.families & ~free.get(address, 0):
                    raise ValueError(f"{register.name} at {address:04X} is taken or not writable")
                free[address] = free.get(address, 0) & ~register.families
