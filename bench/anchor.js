import { isTuning, readRedesigns, scoreRedesigns, tally } from "../e2e/anchor/redesigns.js";
import { anchorScript } from "../e2e/anchor/script.js";
import { launchBrowser } from "../scripts/browser.js";

/** The baseline: an element's position, which is what a stored selector comes to on these pages. */
const BY_PATH = `globalThis.maple = {
  describeElement(element) {
    const steps = [];
    for (let at = element; at.parentElement; at = at.parentElement) {
      const alike = [...at.parentElement.children].filter((other) => other.localName === at.localName);
      steps.unshift(at.localName + ":nth-of-type(" + (alike.indexOf(at) + 1) + ")");
    }
    return ":root > " + steps.join(" > ");
  },
  locateAnchor: (path, document) => ({ element: document.querySelector(path) }),
}`;

/** Runs in the page. Gives the median time to find `count` reworded elements, with the page indexed anew each time. */
function timeLocating([elements, count]) {
  const rows = Array.from(
    { length: elements / 5 },
    (_, at) => `<tr><td>Order ${at}</td><td class="name">Buyer ${at * 7}</td><td><button>Open</button></td></tr>`,
  );
  document.body.innerHTML = `<h1>Orders</h1><table>${rows.join("")}</table>`;
  const cells = [...document.querySelectorAll(".name")].filter((_, at) => at % 10 === 0).slice(0, count);
  const anchors = cells.map((cell) => maple.describeElement(cell));
  for (const cell of cells) cell.firstChild.data += " Ltd";
  const times = Array.from({ length: 9 }, (_, round) => {
    document.body.dataset.round = round;
    const start = performance.now();
    const found = anchors.map((anchor) => maple.locateAnchor(anchor, document)?.element);
    const ms = performance.now() - start;
    if (found.some((element, at) => element !== cells[at])) throw new Error("An element was not found again.");
    return ms;
  });
  return times.sort((a, b) => a - b)[4];
}

export default async function measure() {
  const browser = await launchBrowser();
  try {
    const script = await anchorScript();
    const pairs = readRedesigns();
    const baseline = await scoreRedesigns(await browser.newPage(), BY_PATH, pairs);
    const page = await browser.newPage();
    const rows = await scoreRedesigns(page, script, pairs);
    const accuracy = (what, test) => {
      const [ours, theirs] = [rows, baseline].map((all) => tally(all.filter(test)));
      const least = Math.ceil((ours.cases * 424) / 471);
      const most = Math.floor((ours.cases * 9) / 471);
      return {
        what: `${what} (${ours.cases} cases)`,
        value: `${ours.right} right, ${ours.wrong} wrong`,
        baseline: `${theirs.right} right, ${theirs.wrong} wrong by path`,
        target: `${least} or more, ${most} or fewer`,
        met: ours.right >= least && ours.wrong <= most,
      };
    };
    const sizes = rows.map(({ anchor }) => JSON.stringify(JSON.parse(anchor).fingerprint).length).sort((a, b) => a - b);
    const median = sizes[Math.floor(sizes.length / 2)];

    await page.setContent("");
    const times = [];
    for (const job of [
      [5_000, 100],
      [5_000, 10],
      [50_000, 100],
    ])
      times.push(await page.evaluate(timeLocating, job));
    const [hundred, ten, large] = times;
    return [
      accuracy("Elements found after a redesign", () => true),
      accuracy("The same, on sites left out of the fitting", (row) => !isTuning(row)),
      {
        what: "Size of a fingerprint",
        value: `median ${median} bytes, largest ${sizes.at(-1)}`,
        baseline: "",
        target: "median within 1,100",
        met: median <= 1_100,
      },
      {
        what: "Finding 100 reworded elements among 5,000",
        value: `${hundred.toFixed(0)} ms`,
        baseline: `${ten.toFixed(0)} ms for 10`,
        target: "at most 2 times",
        met: hundred <= ten * 2,
      },
      {
        what: "The same among 50,000",
        value: `${large.toFixed(0)} ms`,
        baseline: `${hundred.toFixed(0)} ms among 5,000`,
        target: "at most 15 times",
        met: large <= hundred * 15,
      },
    ];
  } finally {
    await browser.close();
  }
}
