
const SCRIPT_STATES = {
  recorded: t("recorded by this run"),
  updated: t("updated by this run"),
  proposed: t("a change is proposed"),
  unchanged: t("unchanged"),
  not_saved: t("not saved"),
};

function caseSummary(testCase) {
  const { name, status, flaky, soft_failures: soft, labels, triage } = testCase;
  const title = [
    [make("bdi", { class: "name", lang: language(name) }, name), " "],
    flaky && badge("flaky"),
    testCase.awaits_review && badge("judged", t("to review")),
    soft > 0 && badge("soft", plural(soft, "soft failure")),
    labels.map(tag),
    triage && make("span", { class: "headline" }, triage.headline),
  ];
  return make("summary", {}, badge(status), make("span", { class: "title" }, title), time(testCase.duration_ms));
}

function caseBody(testCase, id) {
  const { script, triage, attempts, proposed_baselines: baselines, suggested_assertions: suggested } = testCase;
  const accept = (words) => make("p", {}, words, make("code", { class: "command" }, testCase.accept_command));
  const panel = (title, ...content) => make("section", { class: "panel healed" }, make("h2", {}, title), content);
  const earlier = (attempt, index) => {
    const body = make("div", { class: "body" }, triagePanel(attempt), attemptParts(attempt));
    return fold(false, [t("Attempt {0}", index + 1), " ", badge(attempt.status)], body);
  };
  const proof = testCase.proved ? t("This run proved it.") : t("No run has proved it yet, so review its steps and assertions.");
  const doubt = testCase.awaits_review ? t("If the model has judged rightly, run ") : t("If it is the same control, run ");
  const about = [
    [t("Case"), testCase.path],
    [t("Script"), script.path && `${script.path} (${SCRIPT_STATES[script.state]})`],
    [t("App"), testCase.app],
    [t("Device"), testCase.device],
    [t("Mode"), testCase.mode],
    [t("Seed"), testCase.seed],
    [t("Actions by"), decidedBy(testCase)],
    [t("Model"), usage(testCase)],
    [t("Trace"), testCase.trace_id],
  ];
  return make(
    "div",
    { class: "body" },
    triagePanel(testCase),
    softPanel(testCase),
    testCase.draft && notes(t("Draft"), [proof]),
    script.diff &&
      panel(
        t("Script: {0}", SCRIPT_STATES[script.state]),
        difference(script.diff),
        script.state === "proposed" && accept(triage ? doubt : t("To keep this change, run ")),
      ),
    baselines.length > 0 &&
      panel(
        t("{0} proposed", plural(baselines.length, "new baseline")),
        bullets(baselines),
        accept(t("If this run's pictures are right, run ")),
      ),
    attemptParts(testCase),
    attempts.map(earlier),
    suggested.length > 0 &&
      fold(
        false,
        plural(suggested.length, "suggested assertion"),
        quiet(t("These held in this run. They pass and fail nothing until you add them to the case.")),
        facts(suggested.map(({ intent, assertion }) => [intent, assertion])),
      ),
    facts(about, "about"),
    make("a", { class: "quiet link", href: `#${id}` }, t("Link to this case")),
  );
}

function decidedBy({ steps }) {
  const rungs = steps.flatMap((step) => step.actions.map((action) => action.rung));
  const counts = Object.entries(RUNGS).map(([rung, [, name]]) => [name, rungs.filter((each) => each === rung).length]);
  return listed(counts.filter(([, count]) => count).map((each) => each.join(" ")));
}

function jumpTo(index, { intent }) {
  const attributes = { type: "button", class: "jump", "data-step": index };
  return make("button", attributes, t("Go to step {0}: ", index + 1), make("bdi", {}, intent || t("Check")));
}

function softPanel({ steps }) {
  const failures = steps.flatMap((step, index) =>
    step.assertions.filter(isSoftFailure).map((each) => [make("p", {}, `✗ ${each.description}`), jumpTo(index, step)]),
  );
  const title = make("h2", {}, plural(failures.length, "soft failure"));
  return failures.length > 0 && make("section", { class: "panel soft" }, title, failures);
}

function triagePanel({ status, triage, error, steps, awaits_review: waits }) {
  if (!triage) return error && make("p", { class: "text" }, error);
  const stopped = steps.findIndex(isRed);
  return make(
    "section",
    { class: `panel ${waits ? "judged" : status}` },
    make("h2", {}, t(triage.blame)),
    triage.reason && make("p", { class: "sentence" }, t(triage.reason)),
    error && error !== triage.reason && make("p", { class: "sentence text" }, error),
    bullets(triage.evidence),
    stopped >= 0 && jumpTo(stopped, steps[stopped]),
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
    notes(t("Warning"), attempt.warnings),
    steps.length > 0 && attempt.duration_ms > 0 && timeline(attempt),
    steps.length > 0 && make("ol", { class: "steps" }, steps.map(stepItem)),
    video && fold(true, t("Video of the last actions, with the waiting cut"), make("video", playing)),
    log &&
      fold(
        false,
        t("Log, {0}", plural(length, "line")),
        length > lines.length && quiet(t("The last {0} lines. All are in {1}.", lines.length, log)),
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
