// The section on one run of `verify`: whether the bot is ready, and each case that it loses.
/* global causeOf, counted, html, linkTo, lossTitle, section, table, toned */
/* exported isReady, verification */

const CASES_UNFOLDED = 20;

/** @type {(result: Result) => boolean} a record of format 1 has no `ready` */
const isReady = (result) => result.ready ?? !(result.findings || result.unreadable || result.eased_limits);

/** A row for each case of one of the record's lists. A record of format 1 has no checksums, so its cases are found by name.
 * @param {Result} result @param {Loss[]} losses @param {string} field @param {string} label @returns {Child[][]} */
function failingCases(result, losses, field, label) {
  const own = losses.filter(({ game }) => !game.excuse && game.game === result.game && (game.bot ?? result.bot) === result.bot);
  return (result[field] ?? []).map((/** @type {string} */ name, /** @type {number} */ at) => {
    const checksum = result[`${field}_checksums`]?.[at];
    const loss = own.find(({ game }) => (checksum ? game.checksum === checksum : game.case === name || name.startsWith(`${game.case} in `)));
    return [toned("bad", label), linkTo(loss?.story, name), loss ? lossTitle(loss.game) : "", loss ? causeOf(loss) : ""];
  });
}

/** @param {Loss[]} losses @param {Result} result a `verify` record @param {number} nth @returns {HTMLElement} */
function verification(losses, result, nth) {
  const cases = [
    ...failingCases(result, losses, "new", "new"),
    ...failingCases(result, losses, "still_failing", "still fails"),
    ...(result.fixed ?? []).map((/** @type {string} */ name) => [toned("good", "fixed"), name, "win", ""]),
  ];
  const headings = ["", "Case", "Verdict", "Cause"];
  const remarks = [
    ["bad", "refused", result.refusals],
    ["note", "differs", result.differences ?? (result.eased_limits ? "it played under easier limits than CodinGame's" : [])],
    ["note", "not played", result.unreadable > 0 ? counted(result.unreadable, "case") : []],
    ["note", "passed over", result.passed_over > 0 ? `${counted(result.passed_over, "file")} that held no case` : []],
    ["note", "note", result.notes],
  ];
  const fails = result.findings > 0 || result.refusals?.length > 0;
  const rest = cases.slice(CASES_UNFOLDED);
  return section(
    `verify-${nth + 1}`,
    `${result.bot} is ${fails ? "not ready" : isReady(result) ? "ready" : "not verified"}`,
    cases.length > 0 && table(headings, cases.slice(0, CASES_UNFOLDED)),
    rest.length > 0 && html("details", {}, html("summary", {}, counted(rest.length, "more case")), table(headings, rest)),
    ...remarks.flatMap(([tone, label, texts]) => [texts ?? []].flat().map((text) => html("p", {}, toned(tone, `${label}: `), text))),
  );
}
