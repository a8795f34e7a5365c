"""Console transcripts: telling what was typed from what R printed.

R prints nothing while a command is incomplete, and gives no `+` prompt once it is complete. Where output
could pass for a prompt, the strings and calls typed so far say whether R could have printed it.
"""

import re
from itertools import pairwise

from rstyle.language.problems import Refusal
from rstyle.language.syntax import Assign, Call, Function, Name, Node, Text, walk
from rstyle.translate.sources.commands import Command
from rstyle.translate.sources.lines import SourceLine

_START = re.compile(r"\s*>|R> |R version \d")
_PROMPT = re.compile(r"\s*R?> ?")
_CONTINUATION = re.compile(r"\s*\+ ?")
_ERROR = re.compile(r"Error( in |:)| ?(\S.* で)?エラー")
_WRITERS = ("cat", "message", "writeLines", "writeChar", "write")
_MOST_PROMPTS_TRIED = 20


def is_transcript(lines: list[SourceLine]) -> bool:
    texts = (line.code.lstrip("\r") for line in lines)
    return bool(_START.match(next((text for text in texts if text.strip()[:1] not in ("", "#")), "")))


def typed_lines(lines: list[SourceLine]) -> list[SourceLine]:
    """The code of a transcript. A command at which R showed an error is in `try`, since a console goes on."""
    reader = _Reader()
    for line, following in pairwise([*lines, lines[-1].saying("")]):
        reader.read(line, following)
    reader.flush()
    return reader.code


def _leaves_line_open(node: Node) -> bool:
    """Whether this call may print something without a line end after it."""
    if not isinstance(node, Call) or node.name not in _WRITERS:
        return False
    keywords = {name for name, _, _ in node.arguments}
    if node.name != "cat":
        return node.name == "writeChar" or bool(keywords & {"sep", "appendLF"})
    last = [value for name, value, _ in node.arguments if not name][-1:]
    return not (last and isinstance(last[0], Text) and last[0].value.endswith("\n"))


class _Reader:
    def __init__(self) -> None:
        self.code: list[SourceLine] = []
        self.command = Command()
        self.output: list[SourceLine] = []
        """What R has printed since the latest command."""
        self.prompt = "> "
        self.marks: set[str] = set()
        """Which of `+` and `>` the strings typed so far hold."""
        self.comparisons: set[str] = set()
        """Each `>` typed so far, with a character from either side: R prints code in labels and errors."""
        self.open_enders: set[str] = set()
        """The functions defined so far that may leave a line of output open."""
        self.has_open_method = self.may_end_open = False
        self.quoted_prompts: set[str] = set()
        """The first two characters of each line of a string that starts with `>`."""

    def read(self, line: SourceLine, following: SourceLine) -> None:
        prompt = _PROMPT.match(line.code)
        if self.command.lines and not self.command.is_complete:
            self.add(self.continued(line))
        elif prompt and not self.is_printed_prompt(line, prompt[0]):
            self.prompt = prompt[0]
            self.start(line.starting_at(prompt.end()))
        elif self.may_end_open and (position := self.late_prompt(line, following)):
            self.start(line.starting_at(position))
        else:
            if _CONTINUATION.match(line.code) and not self.output and "+" not in self.marks:
                raise _ambiguous(line, "the command before it is complete", "start it with `> `")
            self.output.append(line)

    def start(self, line: SourceLine) -> None:
        self.flush()
        self.add(line)

    def add(self, line: SourceLine) -> None:
        self.command.add(line)
        if self.command.is_complete:
            self.take_note(self.command)

    def flush(self) -> None:
        self.code += self.command.guarded(goes_on=any(_ERROR.match(line.code) for line in self.output))
        self.code += [line for line in self.output if line.code.lstrip().startswith("#")]
        self.code += [line.saying("") for line in self.output[:1]]
        self.command, self.output = Command(), []

    def continued(self, line: SourceLine) -> SourceLine:
        """The next line of an incomplete command. Books often leave out its `+`, or print `>`."""
        if prompt := _CONTINUATION.match(line.code):
            return line.starting_at(prompt.end())
        if self.command.open_text or not (prompt := _PROMPT.match(line.code)):
            return line
        if self.command.depth <= 0:
            raise line.refusal(
                "the command before this prompt is incomplete; delete it, or start this line with `+`"
            )
        return line.starting_at(prompt.end())

    def take_note(self, command: Command) -> None:
        nodes = [node for statement in command.statements for node in walk(statement)]
        for text in (token.text for token in command.tokens if token.kind in ("text", "name")):
            self.marks |= {mark for mark in "+>" if mark in text}
            self.quoted_prompts.update(re.findall(r"^[ \t]*(>.?)", text, re.MULTILINE))
        self.comparisons.update(re.findall(r"(?=(.>.))", "".join(token.text for token in command.tokens)))
        self.may_end_open = self.has_open_method or any(
            _leaves_line_open(node) or (isinstance(node, Name) and node.name in self.open_enders)
            for node in nodes
        )
        for node in nodes if self.may_end_open else []:
            if isinstance(node, Assign) and isinstance(node.target, Name):
                self.open_enders.add(node.target.name)
                self.has_open_method |= isinstance(node.value, Function) and "." in node.target.name

    def is_printed_prompt(self, line: SourceLine, prompt: str) -> bool:
        """Whether a line that starts with `>` is output, such as the heading `>50` of a table."""
        start = line.code.lstrip()[:2]
        if not self.quoted_prompts & {start, ">"}:
            return False
        if prompt != self.prompt:
            return True
        writes = self.may_end_open or any(token.text in _WRITERS for token in self.command.tokens)
        if writes and line.code.strip() != ">":
            raise _ambiguous(line, "the code prints a `>`", "keep only the code, as a script")
        return False

    def late_prompt(self, line: SourceLine, following: SourceLine) -> int:
        """Where the code starts in a line such as `a> x <- 2`, which follows `cat("a")`; or else 0."""
        for prompt in list(re.finditer(r"(?<!<NA)>\s", line.code))[:_MOST_PROMPTS_TRIED]:
            trial = Command()
            trial.add(line.starting_at(prompt.end()))
            if not (trial.statements if trial.is_complete else _CONTINUATION.match(following.code)):
                continue
            before, after = line.code[: prompt.start()].rstrip(), line.code[prompt.end() :].lstrip()
            if ">" in self.marks or f"{before[-1:]}>{after[:1]}" in self.comparisons:
                raise _ambiguous(line, "its `>` may be a prompt", "start a new line at the prompt")
            return prompt.end()
        return 0


def _ambiguous(line: SourceLine, reason: str, if_code: str) -> Refusal:
    return line.refusal(f"this line may be code or output, as {reason}; if output, delete it, else {if_code}")
