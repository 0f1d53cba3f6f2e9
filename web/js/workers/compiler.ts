// The worker that holds the compiler.

import init, { Session } from "spvlab-worker";
import { serve } from "./serve";

serve(async (module) => {
  await init({ module_or_path: module });
  const session = new Session();
  return (requests) => session.handle(requests);
});
