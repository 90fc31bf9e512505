"""An empty 16:9 PowerPoint deck, made from python-pptx's template, which is 4:3 and English."""

from datetime import UTC, datetime
from typing import Any

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE as RELATION
from pptx.oxml.ns import qn
from pptx.util import Pt

from stepper.draw.layout import SLIDE

LOCALES = {"en": "en-US", "ko": "ko-KR"}
# These parts describe the template: its picture, its size, and its author's printer.
_STALE = (RELATION.THUMBNAIL, RELATION.EXTENDED_PROPERTIES, RELATION.PRINTER_SETTINGS)


def empty_deck(title: str, lang: str) -> Any:
    deck: Any = Presentation()
    _widen(deck)
    _list_notes_master(deck)
    for owner in (deck.part, deck.part.package):
        for key in [key for key, link in owner._rels.items() if link.reltype in _STALE]:
            owner.drop_rel(key)
    for style in deck.element.xpath("p:defaultTextStyle//a:defRPr[@lang]"):
        style.set("lang", LOCALES[lang])  # for what the teacher types
    about = deck.core_properties
    about.title, about.language = title[:255], LOCALES[lang]
    about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    return deck


def mark_language(slide: Any, lang: str) -> None:
    """Spelling checks and screen readers go by this."""
    for run in slide.element.xpath(".//a:r"):
        run.get_or_add_rPr().set("lang", LOCALES[lang])


def _widen(deck: Any) -> None:
    stretch = Pt(SLIDE[0]) / deck.slide_width
    deck.slide_width, deck.slide_height = map(Pt, SLIDE)
    del deck.element.sldSz.attrib["type"]
    for design in (deck.slide_master, *deck.slide_layouts):
        for place in design.element.xpath(".//p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * stretch), round(place.cx * stretch)
    [picture] = deck.notes_master.element.xpath(".//p:sp[.//p:ph[@type='sldImg']]//a:xfrm")
    width = round(picture.cx * stretch)
    picture.x, picture.cx = picture.x - (width - picture.cx) // 2, width


def _list_notes_master(deck: Any) -> None:
    """python-pptx makes the master of the notes, but leaves it out of the deck's list."""
    root, key = deck.element, deck.part.relate_to(deck.notes_master.part, RELATION.NOTES_MASTER)
    masters = root.makeelement(qn("p:notesMasterIdLst"))
    masters.append(root.makeelement(qn("p:notesMasterId"), {qn("r:id"): key}))
    root.sldMasterIdLst.addnext(masters)
