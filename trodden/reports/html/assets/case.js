
const SCRIPT_STATES = {
  recorded: "recorded by this run",
  updated: "updated by this run",
  proposed: "a change is proposed",
  unchanged: "unchanged",
  not_saved: "not saved",
};

function caseSummary(testCase) {
  const { name, status, flaky, soft_failures: soft, labels, triage } = testCase;
  const title = [
    [make("bdi", { class: "name", lang: language(name) }, name), " "],
    flaky && badge("flaky"),
    soft > 0 && badge("soft", plural(soft, "soft failure")),
    labels.map(tag),
    triage && make("span", { class: "headline" }, triage.headline),
  ];
  return make("summary", {}, badge(status), make("span", { class: "title" }, title), time(testCase.duration_ms));
}

function caseBody(testCase) {
  const { script, triage, attempts, proposed_baselines: baselines, suggested_assertions: suggested } = testCase;
  const accept = (words) => make("p", {}, words, make("code", { class: "command" }, testCase.accept_command));
  const panel = (title, ...content) => make("section", { class: "panel healed" }, make("h2", {}, title), content);
  const earlier = (attempt, index) => {
    const body = make("div", { class: "body" }, triagePanel(attempt), attemptParts(attempt));
    return fold(false, [`Attempt ${index + 1} `, badge(attempt.status)], body);
  };
  const proof = testCase.proved ? "This run proved it." : "No run has proved it yet, so review its steps and assertions.";
  const about = [
    ["Case", testCase.path],
    ["Script", script.path && `${script.path} (${SCRIPT_STATES[script.state]})`],
    ["App", testCase.app],
    ["Device", testCase.device],
    ["Mode", testCase.mode],
    ["Seed", testCase.seed],
    ["Model", usage(testCase)],
    ["Trace", testCase.trace_id],
  ];
  return make(
    "div",
    { class: "body" },
    triagePanel(testCase),
    testCase.draft && notes("Draft", [proof]),
    script.diff &&
      panel(
        `Script: ${SCRIPT_STATES[script.state]}`,
        difference(script.diff),
        script.state === "proposed" && accept(triage ? "If it is the same control, run " : "To keep this change, run "),
      ),
    baselines.length > 0 &&
      panel(
        `${plural(baselines.length, "new baseline")} proposed`,
        bullets(baselines),
        accept("If this run's pictures are right, run "),
      ),
    attemptParts(testCase),
    attempts.map(earlier),
    suggested.length > 0 &&
      fold(
        false,
        plural(suggested.length, "suggested assertion"),
        quiet("These held in this run. They pass and fail nothing until you add them to the case."),
        facts(suggested.map(({ intent, assertion }) => [intent, assertion])),
      ),
    facts(about, "about"),
  );
}

function triagePanel({ status, triage, error, steps }) {
  if (!triage) return error && make("p", { class: "text" }, error);
  const stopped = steps.findIndex(isRed);
  const jump = [`Go to step ${stopped + 1}: `, make("bdi", {}, steps[stopped]?.intent || "Check")];
  return make(
    "section",
    { class: `panel ${status}` },
    make("h2", {}, triage.blame),
    triage.reason && make("p", { class: "sentence" }, triage.reason),
    error && error !== triage.reason && make("p", { class: "sentence text" }, error),
    bullets(triage.evidence),
    stopped >= 0 && make("button", { type: "button", class: "jump" }, jump),
  );
}

function difference(diff) {
  const tone = (line) => (/^(\+\+\+|---|@@)/.test(line) ? "quiet" : ({ "+": "added", "-": "removed" }[line[0]] ?? ""));
  const lines = diff.replace(/\n$/, "").split("\n");
  return make("pre", { class: "diff", tabindex: 0 }, lines.map((line) => make("span", { class: tone(line) }, `${line}\n`)));
}

function attemptParts(attempt) {
  const { steps, video, log, log_length: length, log_end: lines } = attempt;
  const poster = steps.findLast((step) => step.picture)?.picture ?? false;
  const playing = { "data-evidence": video, "data-poster": poster, controls: "", muted: "", playsinline: "" };
  return [
    notes("Warning", attempt.warnings),
    steps.length > 0 && attempt.duration_ms > 0 && timeline(attempt),
    steps.length > 0 && make("ol", { class: "steps" }, steps.map(stepItem)),
    video && fold(true, "Video of the last seconds", make("video", playing)),
    log &&
      fold(
        false,
        `Log, ${plural(length, "line")}`,
        length > lines.length && quiet(`The last ${lines.length} lines. All are in ${log}.`),
        make("pre", { tabindex: 0 }, lines.join("\n")),
      ),
  ];
}

function timeline(attempt) {
  const spent = timeSpent([attempt]);
  const opening = { status: "skipped", intent: PHASES.open, duration_ms: spent.open };
  const steps = [opening, ...attempt.steps];
  const named = (rect, number, share, middle) => {
    rect.append(make("title", {}, `${steps[number].intent}: ${duration(steps[number].duration_ms)}`));
    return number > 0 && share >= 0.04 && make("text", { x: middle, y: "50%" }, String(number));
  };
  const parts = steps.map((step) => [step.status, step.duration_ms]);
  return make("div", { class: "timing" }, bar("", parts, named), phaseBar(spent));
}
