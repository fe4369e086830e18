"""One description of a tool-call syntax, from which its writer, grammar and parser all follow."""

from collections.abc import Sequence
from dataclasses import dataclass

from llama_ros_py.chat.messages import ToolCall

NAME = "\x01"
ID = "\x02"
# Mistral's templates accept nine letters or digits and nothing else.
ID_LENGTH = 9
NAME_PATTERN = r"[A-Za-z0-9_./:-]{1,128}"
# What parser and grammar both take for white space; their libraries differ on the rest.
SPACE = " \t\r\n"


@dataclass(frozen=True)
class CallFormat:
    """Calls read: marker start head ARGUMENTS tail (separator head ARGUMENTS tail)* end.

    Of several markers, heads or tails a model may write any; the first is the template's own.
    NAME and ID stand for the tool's name and the call's id.
    """

    name: str
    markers: tuple[str, ...]
    heads: tuple[str, ...]
    separator: str
    tails: tuple[str, ...] = ("",)
    start: str = ""
    end: str = ""
    after_text: bool = True  # False where the marker is too common to mean a call in mid-reply.

    @property
    def writes_ids(self) -> bool:
        return ID in self.heads[0] + self.tails[0]

    def write(self, calls: Sequence[ToolCall]) -> str:
        def fill(text: str, call: ToolCall) -> str:
            return text.translate({ord(NAME): call.name, ord(ID): call.id})

        body = self.separator.join(
            fill(self.heads[0], call) + call.arguments + fill(self.tails[0], call) for call in calls
        )
        return self.markers[0] + self.start + body + self.end
