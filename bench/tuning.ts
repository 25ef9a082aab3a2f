// The bird swarm against random search, at equal cost. Usage: tuning.ts WEB TOPICS [TRIALS] [RUNS]
// Each search may spend as much training as TRIALS trials of the default settings take.
import { readTopics, readWeb, relevanceTrial } from "../datasets/labelled_web.ts";
import { DEFAULT_HYPERPARAMETERS, type Hyperparameters, trainBilstm } from "../ml/layout/bilstm.ts";
import type { PageSample } from "../ml/layout/page_kinds.ts";
import { createLearner } from "../ml/learner/learner.ts";
import { mean } from "../ml/math/metrics.ts";
import { seededRandom } from "../ml/math/random.ts";
import { replay } from "../ml/replay/replay.ts";
import { breadthFirst } from "../ml/strategies/breadth_first.ts";
import { bilstmTask, logLoss } from "../ml/tuning/bilstm_task.ts";
import { bestOf, bySwarm, type Method, tune } from "../ml/tuning/tune.ts";

const EXAMPLES_PER_TOPIC = 20;

const [webPath, topicsPath, trials = 30, runs = 4] = Deno.args;
const web = readWeb(webPath);
const topics = readTopics(topicsPath, web);

function atRandom(seed: number): Method {
  return function* (start) {
    yield start;
    for (const random = seededRandom(seed);;) yield start.map(random);
  };
}

async function samplesFor(topic: number, seed: number): Promise<PageSample[]> {
  const learner = createLearner([topics[topic]]);
  await replay({
    ...relevanceTrial(web, [topics[topic]], EXAMPLES_PER_TOPIC, 1, seed),
    strategy: breadthFirst(),
    learner,
  });
  return learner.samples()[0];
}

/** The number of trials, the best cross-validated loss, and that of its settings on other examples. */
async function measure(
  method: Method,
  allowedTrials: number,
  samples: PageSample[],
  others: PageSample[],
): Promise<number[]> {
  const task = bilstmTask([samples], DEFAULT_HYPERPARAMETERS);
  let spent = 0;
  const lossOf = (
    settings: Hyperparameters,
  ): number | Promise<number> => (spent += task.costOf(settings), task.lossOf(settings));
  const tried = await tune(
    { ...task, lossOf },
    { limit: allowedTrials * task.costOf(task.start), spent: () => spent },
    method,
  );
  const best = bestOf(tried);
  const network = trainBilstm(samples, best.settings);
  return [tried.length, best.loss, logLoss(others, others.map(({ sequence }) => network(sequence)))];
}

const results = { "no search": [], "bird swarm": [], "random search": [] } as Record<string, number[][]>;
for (let run = 0; run < Number(runs); run++) {
  const topic = run % topics.length;
  const samples = await samplesFor(topic, 2 * run);
  const others = await samplesFor(topic, 2 * run + 1);
  results["no search"].push(await measure(atRandom(run), 0, samples, others));
  results["bird swarm"].push(await measure(bySwarm(run), Number(trials), samples, others));
  results["random search"].push(await measure(atRandom(run), Number(trials), samples, others));
  console.error(topics[topic].name, Object.values(results).map((rows) => rows[run].map((x) => x.toFixed(3)).join(" ")));
}
console.log("| Search | Trials | Cross-validated log loss | Log loss on other examples |");
for (const [name, rows] of Object.entries(results)) {
  console.log(
    `| ${name} | ${[0, 3, 3].map((digits, i) => mean(rows.map((row) => row[i])).toFixed(digits)).join(" | ")} |`,
  );
}
