"""Calls one function, check or `assume`, and gives the fields of the reply."""

from __future__ import annotations

import sys

from . import advice
from .importer import Importer
from .plan import ASSUME, CHECKS, Signature
from .prints import PRINTS, note
from .reading import MisfitError, Reader
from .sources import UncompiledError
from .wire import parsed, quoted
from .writing import UnwritableError, Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .plan import Hint

# A parameter with one of these hints may not be changed.
READ_ONLY = ("sequence", "mapping")


def guarded(importer: Importer, work: Callable[[], list[str]]) -> list[str]:
    """Turn whatever `work` raises into a reply. An exit is no reply, so it goes on."""
    try:
        return work()
    except UncompiledError as error:
        return error.fields
    except MisfitError as misfit:
        return ["misfit", misfit.words, *misfit.path]
    except UnwritableError as error:
        return ["refused", str(error)]
    except MemoryError:
        return ["out-of-memory"]
    except SystemExit:
        raise
    except BaseException as error:
        return advice.panic(error, importer)


def fit(importer: Importer, name: str, text: str) -> list[str]:
    if name in importer.plan.functions:
        Reader(importer.plan, None).arguments(parsed(text), importer.plan.functions[name])
    return ["returns", "null"]


def prepared(importer: Importer, name: str, text: str) -> tuple[Callable[..., Any], list[Any]]:
    """Run the subject's top level, and give its function with the case's arguments."""
    module = importer.load(importer.subject)
    function = vars(module).get(name)
    if not callable(function):
        raise advice.missing_function(name, module, importer.modules[importer.subject])
    return function, Reader(importer.plan, importer.class_of).arguments(parsed(text), importer.plan.functions[name])


def call(importer: Importer, name: str, text: str) -> list[str]:
    signature = importer.plan.functions[name]
    function, arguments = prepared(importer, name, text)
    modules = [sys.modules[it] for it in importer.modules if it in sys.modules]
    state = advice.kept_state(modules)
    inputs = _written_inputs(importer, arguments, signature)
    writer = Writer(importer.plan, importer.class_of)
    PRINTS.has_printed = False
    try:
        returned = function(*arguments)
        # A generator runs only now.
        written = writer.write(returned, signature.returns)
    except (UncompiledError, UnwritableError, MemoryError):
        raise
    except Exception as error:
        return _raised(error, importer, name, signature)

    advice.note_wrong_type(writer.mismatches, returned)
    after = advice.kept_state(modules)
    for what in [it for it in after if after[it] != state.get(it)][:1]:
        note(f"It changed {what}, which a second call would see. Here each case starts afresh.")
    afterwards = _written_inputs(importer, arguments, signature)
    for (parameter, hint), before, now in zip(signature.parameters, inputs, afterwards, strict=True):
        if before != now and hint[0] in READ_ONLY:
            note(f"It changed its input `{parameter}`, which has to stay as it was. Work on a copy.")
            return ["returns", '{"$changed_its_input":' + written + "}"]
        if before != now:
            note(f"It changed its input `{parameter}`, which its caller would see. Here each case gets a new one.")
    return ["returns", written]


def first_look(importer: Importer, name: str, texts: list[str]) -> list[str]:
    """Call the function on each input in turn, and give no advice."""
    signature = importer.plan.functions[name]
    function, _ = prepared(importer, name, texts[0])
    reader = Reader(importer.plan, importer.class_of)
    is_watched = any(hint[0] in READ_ONLY for _, hint in signature.parameters)
    PRINTS.is_muted = True
    outcomes = []
    for text in texts:
        try:
            arguments = reader.arguments(parsed(text), signature)
            before = repr(arguments) if is_watched else ""
            written = Writer(importer.plan, importer.class_of).write(function(*arguments), signature.returns)
            outcomes.append("null" if is_watched and repr(arguments) != before else '{"returns":' + written + "}")
        except (MisfitError, UncompiledError, UnwritableError, MemoryError):
            outcomes.append("null")
        except Exception as error:
            kind, words = _error_of(error, importer) or ["panics", f"{type(error).__name__}: {advice.words_of(error)}"]
            outcomes.append(f'{{"{kind}":{quoted(words)}}}')
    return ["returns", "[" + ",".join(outcomes) + "]"]


def _written_inputs(importer: Importer, arguments: list[Any], signature: Signature) -> list[str | None]:
    def written(argument: Any, hint: Hint) -> str | None:
        try:
            return None if hint[0] == "iterator" else Writer(importer.plan, importer.class_of).write(argument, hint)
        except UnwritableError:
            return None

    return [written(argument, hint) for argument, (_, hint) in zip(arguments, signature.parameters, strict=True)]


def _raised(error: Exception, importer: Importer, name: str, signature: Signature) -> list[str]:
    if isinstance(error, TypeError) and not advice.frames_of(error, importer):
        file = importer.modules[importer.subject].shown
        wanted = ", ".join(parameter for parameter, _ in signature.parameters)
        raise UncompiledError("TypeError", str(error), file, f"  in {file}\nThe cases call `{name}({wanted})`.")
    return _error_of(error, importer) or advice.panic(error, importer)


def _error_of(error: Exception, importer: Importer) -> list[str] | None:
    """Give the reply for an exception that the exercise declares."""
    declared = [it.__name__ for it in type(error).__mro__ if it.__name__ in importer.plan.errors]
    if not declared:
        return None
    # With several declared exceptions, a case has to be able to tell them apart.
    prefix = f"{declared[0]}: " if len(importer.plan.errors) > 1 else ""
    return ["error", prefix + advice.words_of(error)]


def check(importer: Importer, name: str, input_text: str, output_text: str) -> list[str]:
    """Run a check, or an `assume`, whose name the runner gives as `assume FUNCTION`."""
    name = name.replace("assume ", ASSUME)
    signature = importer.plan.checks[name]
    function = vars(importer.load(CHECKS))[name]
    reader = Reader(importer.plan, importer.class_of, allows_more_keys=True)
    if name.startswith(ASSUME):
        return ["returns", "true" if function(*reader.arguments(parsed(input_text), signature)) else "false"]
    (_, input_hint), (_, output_hint) = signature.parameters
    given = reader.read(parsed(input_text), input_hint)
    try:
        output = reader.read(parsed(output_text), output_hint)
    except MisfitError as misfit:
        problems = [f"the returned value is not of the type that the check reads: {misfit.words}"]
    else:
        problems = function(given, output)
    writer = Writer(importer.plan, importer.class_of)
    written = writer.write(problems, ["list", ["str"]])
    return ["refused", "a check has to return a list of strings"] if writer.mismatches else ["returns", written]
