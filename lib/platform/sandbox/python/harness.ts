import {
  OUT_OF_MEMORY,
  OUT_OF_STACK,
  OUT_OF_TIME,
  SANDBOX_LIMITS,
  TOO_LONG,
  WANTS_TRACE,
} from "@/lib/platform/sandbox/protocol";

/**
 * Runs in the interpreter before the user's code, and gives the two functions that the host calls.
 * A result takes the same form as JavaScript's.
 */
export const HARNESS = String.raw`
import ast, asyncio, builtins, importlib, io, math, sys, traceback, types
from collections.abc import Coroutine, Mapping
from json import dumps, loads
from numbers import Number

FILE = "evaluator.py"
BRIDGES = ("js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core", "micropip")

for name in [name for name in sys.modules if name.split(".")[0] in BRIDGES]:
    del sys.modules[name]
sys.meta_path[:] = [finder for finder in sys.meta_path if isinstance(finder, type)]
sys.modules.update(dict.fromkeys(BRIDGES))
sys.dont_write_bytecode = True

class Printed(io.TextIOBase):
    text = ""
    def write(self, more):
        self.text = (self.text + more)[:${SANDBOX_LIMITS.printedCharacters}]
        return len(more)

# One for all runs, since a logging handler keeps the stream that it first found.
printed = Printed()

class WantsTrace(BaseException):
    pass

class Run(dict):
    """Its fields can be read as attributes too, as those of the SDK's runs can."""
    wants_trace = False
    def __missing__(self, name):
        if name != "trace":
            raise KeyError(name)
        self.wants_trace = True
        raise WantsTrace
    def get(self, name, default=None):
        return self[name] if name in self or name == "trace" else default
    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"A run has no field {name!r}.") from None

class Example(dict):
    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(f"An example has no field {name!r}.")
        return self[name]

def imports_in(node, is_needed=True):
    """Each with whether the code needs it, which it does not where it catches the failure."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, is_needed) for alias in node.names)
    if isinstance(node, ast.ImportFrom) and node.module:
        yield node.module, is_needed
    handlers = node.handlers if isinstance(node, ast.Try) else []
    catches = any(it.type and any(name in ast.unparse(it.type) for name in ("ImportError", "ModuleNotFound")) for it in handlers)
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child, is_needed and not (catches and child in node.body))

def prepare(code):
    global compiled
    sys.stdout = sys.stderr = printed
    try:
        tree = ast.parse(code, FILE)
        compiled = compile(tree, FILE, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", None)
        return dumps(f"SyntaxError: {getattr(error, 'msg', error)}" + (f" (line {line})" if line else ""))
    for name, is_needed in imports_in(tree):
        try:
            importlib.import_module(name)
        except Exception:
            if is_needed:
                return dumps(f"The module {name} is not available. Python evaluators have the standard library.")
    return "null"

def plain(value):
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Number) and not isinstance(value, complex):
        return float(value) if math.isfinite(value) else str(value)
    return "a string" if isinstance(value, str) else "a " + type(value).__name__

def verdict(value):
    if not isinstance(value, Mapping):
        return plain(value)
    return {str(name): [it] if isinstance(it, str) else plain(it) for name, it in value.items()}

def finish(result):
    if not isinstance(result, Coroutine):
        return result
    try:
        result.send(None)
    except StopIteration as end:
        return end.value
    raise RuntimeError("perform_eval waited for something, and nothing can happen here.")

# Pyodide's own needs the bridge.
asyncio.run = lambda main, **_: finish(main)

def call(run):
    # Dataclasses and pickle look a class's module up by its name.
    module = sys.modules["evaluator"] = types.ModuleType("evaluator")
    scope = vars(module)
    scope["__builtins__"] = dict(vars(builtins))
    exec(compiled, scope)
    if not callable(scope.get("perform_eval")):
        return {"error": "Define a function named perform_eval(run)."}
    if run is None:
        return {"entries": "[]"}
    if "trace" in run:
        run["trace"] = [Run(step) for step in run["trace"]]
    # Code may take the example too, which only an experiment's run has.
    takes = getattr(getattr(scope["perform_eval"], "__code__", None), "co_argcount", 1)
    defaults = getattr(scope["perform_eval"], "__defaults__", None) or ()
    more = [None] * (takes - len(defaults) - 1)
    if takes > 1 and run.get("example"):
        more[:1] = [Example(run["example"])]
    result = finish(scope["perform_eval"](run, *more))
    if not isinstance(result, Mapping):
        return {"error": 'perform_eval must return a dict, such as {"correct": True}.'}
    entries = dumps([[str(key), verdict(value)] for key, value in result.items()], ensure_ascii=False)
    return {"error": "${TOO_LONG}"} if len(entries) > ${SANDBOX_LIMITS.resultCharacters} else {"entries": entries}

LIMITS = {KeyboardInterrupt: "${OUT_OF_TIME}", MemoryError: "${OUT_OF_MEMORY}", RecursionError: "${OUT_OF_STACK}"}

def describe(error):
    if type(error) in LIMITS:
        return LIMITS[type(error)]
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    return f"{type(error).__name__}: {error}"[:1000] + (f" (line {lines[-1]})" if lines else "")

def evaluate(text):
    printed.text = ""
    sys.stdout = sys.stderr = printed
    run = None
    try:
        run = Run(loads(text)) if text else None
        outcome = call(run)
    except BaseException as error:
        outcome = {"error": describe(error)}
    if run is not None and run.wants_trace:
        outcome = {"entries": "${WANTS_TRACE}"}
    return dumps({**outcome, "printed": printed.text.rstrip().replace("\0", "\ufffd")})

(prepare, evaluate)
`;
