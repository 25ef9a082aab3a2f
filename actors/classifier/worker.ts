import { runInWorker } from "../in_worker.ts";
import { Classifier } from "./classifier.ts";

runInWorker((transport, _name, onError) => new Classifier(transport, onError));
