// Reports as tools/specs does: what failed, the slowest, and then "N passed, N failed, N skipped".
const SLOW_MILLISECONDS = 10000;

export default async function* report(events) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for await (const { type, data } of events) {
    if (type === "test:stdout" || type === "test:stderr") yield data.message;
    if (type !== "test:pass" && type !== "test:fail") continue;
    const { error, duration_ms: milliseconds, type: kind } = data.details;
    if (kind === "suite" && (!error || error.failureType === "subtestsFailed")) continue;
    counts[error ? "failed" : data.skip ? "skipped" : "passed"]++;
    if (error) yield `not ok - ${data.name}\n${error.cause?.stack ?? error.cause ?? error.message}\n`;
    else if (milliseconds > SLOW_MILLISECONDS)
      yield `${(milliseconds / 1000).toFixed(1).padStart(6)} s  ${data.name}\n`;
  }
  yield `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped\n`;
}
