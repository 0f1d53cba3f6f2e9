// The worker that holds the interpreter.

import init, { Runner } from "spvlab-runner";
import { serve } from "./serve";

serve(async (module) => {
  await init({ module_or_path: module });
  const runner = new Runner();
  return (request) => runner.answer(request);
});
