"""Parses text into a syntax tree, with errors that say what was expected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from sosproof.notation import plain

from .source import Place, SourceError, error_at, suggestion

MAX_NESTING = 80
Syntax = Any  # a lark tree or token

_TOKEN = re.compile(
    r"""(?P<skip>\s+|\#.*) | (?P<STRING>"[^"]*"|'[^'\n]*') | (?P<word>\w+)
    | (?P<symbol>:=|\.\.\.?|[<>!=]=|[-+*/(){}:;,<>=]) | (?P<stray>.)""",
    re.VERBOSE,
)
_KINDS = {"NAME": "a name", "INT": "a number", "STRING": "a quoted text", "$END": "the end of the file"}
_SPELLINGS = {"mis\u00e8re": "misere", "...": ".."}
# These never name anything, so that a line cut short is reported where the next one begins.
_RESERVED = {
    "and",
    "or",
    "else",
    "then",
    "where",
    "play",
    "goal",
    "invariant",
    "strategy",
    "theorem",
    "lemma",
    "by",
}


class _FedByHand(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[Token]:
        return iter(())


@cache
def _parser() -> tuple[Lark, dict[str, str]]:
    """The parser, and the terminal of each keyword and symbol."""
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    parser = Lark(grammar, parser="lalr", lexer=_FedByHand, propagate_positions=True)
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


class Source:
    """One parsed text."""

    def __init__(self, text: str, file: str) -> None:
        self.file, self.text = file, plain(re.sub(r"\r\n?|[\u2028\u2029\x85]", "\n", text)).rstrip("\x1a")

    def place(self, syntax: Syntax) -> Place:
        at = syntax if isinstance(syntax, Token) else syntax.meta
        return Place(self.file, getattr(at, "line", None) or 1, getattr(at, "column", None) or 1)

    def error(self, syntax: Syntax, message: str) -> SourceError:
        return error_at(self.place(syntax), message)

    def excerpt(self, syntax: Syntax) -> str:
        return self.text[syntax.meta.start_pos : syntax.meta.end_pos]

    def one_line(self, syntax: Syntax) -> str:
        return " ".join(re.sub("#.*", "", self.excerpt(syntax)).split())

    def _tokens(self) -> Iterator[Token]:
        line, line_start = 1, 0
        for match in _TOKEN.finditer(self.text):
            text, column = match[0], match.start() - line_start + 1
            if match.lastgroup != "skip" and text.lower() != "the":
                yield Token(
                    str(match.lastgroup),
                    text,
                    match.start(),
                    line,
                    column,
                    line,
                    column + len(text),
                    match.end(),
                )
            if "\n" in text:
                line, line_start = line + text.count("\n"), match.start() + text.rindex("\n") + 1

    def parse(self, prefix: str = "") -> Syntax:
        """`prefix` is read first, to place a lone formula where the grammar expects one."""
        parser, terminals = _parser()
        state: Any = parser.parse_interactive("")
        previous = None
        for token in (*Source(prefix, "")._tokens(), *self._tokens()):
            try:
                state.feed_token(self._typed(token, terminals, state.choices()))
            except UnexpectedToken as error:
                raise self._unexpected(token, previous, error.expected) from None
            previous = token
        try:
            return self._shallow(state.feed_eof(previous))
        except UnexpectedToken as error:
            raise self._unexpected(None, previous, error.expected) from None

    def _typed(self, token: Token, terminals: dict[str, str], fitting: dict[str, Any]) -> Token:
        text = _SPELLINGS.get(token.lower(), token.lower())
        if token.type == "stray":
            unclosed = token in "\"'"
            raise self.error(
                token, "this quote is never closed" if unclosed else f"unexpected character {str(token)!r}"
            )
        if token.type == "STRING":
            return token.update(value=token[1:-1])
        if token.type == "symbol" or terminals.get(text) in fitting or text in _RESERVED:
            return token.update(terminals[text], text)
        if len(token) > 80 or not token.isascii():
            raise self.error(token, "a word has at most 80 letters, digits and _, without accents")
        return token.update("INT" if token.isdigit() else "NAME")

    def _unexpected(self, token: Token | None, previous: Token | None, expected: set[str]) -> SourceError:
        spelled = {name: text for text, name in _parser()[1].items()}
        keywords = sorted(spelled[name] for name in expected if name in spelled)
        options = [f"'{word}'" for word in keywords] + [
            _KINDS[name] for name in sorted(expected) if name in _KINDS
        ]
        wanted = "expected " + (", ".join(options[:-1]) + " or ") * (len(options) > 1) + options[-1]
        if "(" in keywords and "INT" in expected:
            wanted = "expected a formula, a cell, a number or a letter"
        elif len(options) > 14:
            wanted = (
                "expected ')' or more of the formula"
                if ")" in keywords
                else "check this line and the end of the one before"
            )
        if token is None:
            return self.error(previous, f"the text ends too soon after '{previous}'; {wanted}")
        after = f" after '{previous[:40]}'" if previous else ""
        hint = suggestion(token, (word for word in keywords if word.isalpha() and word != token), wanted)
        return self.error(token, f"unexpected '{token[:40]}'{after}{hint}")

    def _shallow(self, root: Syntax) -> Syntax:
        level = [root]
        for _ in range(MAX_NESTING):
            level = [child for tree in level for child in tree.children if isinstance(child, Tree)]
        if level:
            raise self.error(level[0], f"formulas may be nested at most {MAX_NESTING} deep")
        return root


def words(syntax: Syntax) -> str:
    """The keywords of a phrase such as `never loses`."""
    return " ".join(syntax.children)
