"""A program that runs JavaScript with Maestro's globals: a line of JSON in, and one out."""

import faulthandler
import json
import sys

import quickjs

_MOST_BYTES = 256 * 1024**2
_LONGEST_RESULT = 1_000_000
_LONGEST_WAIT = 24 * 3600
"""The step's own timeout comes first."""
_SET_UP = """
(send) => {
  const isTrue = value => !/^\\s*$|^false$/i.test(value) && !/^(undefined|null)$/.test(value)
    && Number(String(value)) !== 0;
  const literal = value => {
    if (/[\\\\*|]|\\.[+?]|\\[.*\\]/.test(value))
      throw new Error("the value is a pattern, and data in a selector is only a text");
    return value;
  };
  const request = (url, params, method) => {
    if (params?.multipartForm) throw new Error("multipartForm is not supported");
    const headers = Object.entries(params?.headers ?? {}).map(([k, v]) => [k, String(v)]);
    const body = typeof params?.body === "string" ? params.body : "";
    const answer = JSON.parse(send(JSON.stringify([method, url, headers, body])));
    if (typeof answer === "string") throw new Error(answer);
    return answer;
  };
  const http = {request: (url, params) => request(url, params, params?.method ?? "GET")};
  for (const name of ["get", "post", "put", "delete"])
    http[name] = (url, params) => request(url, params, name.toUpperCase());
  const maestro = {};
  Object.assign(globalThis, {
    http, maestro, isTrue, literal,
    output: {},
    json: text => JSON.parse(text),
    relativePoint: (x, y) => `${Math.ceil(x * 100)}%,${Math.ceil(y * 100)}%`,
    console: new Proxy({}, {get: () => () => {}}),
  });

  // Any other name is a variable, and undefined unless a step has given it.
  const variables = new Proxy(Object.create(null), {has: (_, name) => !(name in globalThis)});
  const evaluate = Function(
    "with (arguments[0]) return function () { 'use strict'; return eval(arguments[0]) }"
  )(variables);
  return line => {
    const [code, given, platform] = JSON.parse(line);
    maestro.platform = platform;
    for (const [name, text] of Object.entries(given))
      (name === "copiedText" ? maestro : variables)[name] = text === "undefined" ? undefined : text;
    let outcome = [true, "its promise is never settled"];
    (async () => String(await evaluate(code)))().then(
      text => outcome = [false, text],
      error => outcome = [true, String(error)],
    );
    return () => JSON.stringify(outcome);
  };
}
"""


def _send(asked: str) -> str:
    """Gives the response, or why there is none. An exception could not be caught by the script."""
    import asyncio

    from trodden_core.allowed_hosts import AllowedHosts
    from trodden_core.beside.http import fetch, send_plainly
    from trodden_core.v1.beside_pb2 import Body, HttpRequest, Pair

    method, url, headers, body = json.loads(asked)
    try:
        pairs = [Pair(name=name, value=value) for name, value in headers]
        request = HttpRequest(method=method, url=url, headers=pairs, body=Body(text=body))
        refusal = AllowedHosts.from_environment().refusal
        reply = asyncio.run(fetch(request, _LONGEST_WAIT, send_plainly, refusal))
    except (ValueError, TypeError) as error:
        return json.dumps(f"the request cannot be sent ({error})")
    if reply.problem:
        return json.dumps(f"the request failed: {reply.problem}")
    status = {"ok": 200 <= reply.status < 300, "status": reply.status}
    given = {each.name: each.value for each in reply.headers}
    return json.dumps(status | {"body": reply.text, "headers": given})


def main() -> None:
    context = quickjs.Context()
    context.set_memory_limit(_MOST_BYTES)
    context.add_callable("send", _send)
    evaluate = context.eval(f"({_SET_UP})(send)")
    context.eval("delete globalThis.send")
    for line in sys.stdin:
        # Its caller stops an endless loop sooner, unless the caller has been killed.
        faulthandler.dump_traceback_later(json.loads(line)[-1], exit=True)
        try:
            outcome = evaluate(line)
            while context.execute_pending_job():
                pass
            failed, text = json.loads(outcome())
        except quickjs.JSException as error:
            failed, text = True, str(error).partition("\n")[0]
        if len(text) > _LONGEST_RESULT:
            failed, text = True, f"its value is over the limit of {_LONGEST_RESULT:,} characters"
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps([failed, text]), flush=True)


if __name__ == "__main__":
    main()
