import { runInWorker } from "../in_worker.ts";
import { ChangeDetector } from "./detector.ts";

runInWorker((transport, _name, onError) => new ChangeDetector(transport, onError));
