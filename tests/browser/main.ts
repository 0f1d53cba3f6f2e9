// Every browser test, in one process so that they share their browsers.

import { after } from "node:test";
import { closeBrowsers } from "./support/browsers";
import "./main-path";
import "./reading";
import "./editing";
import "./linking";
import "./permalinks";
import "./drafts";
import "./stored-formats";
import "./gallery";
import "./running";
import "./fit";
import "./delivery";
import "./parts";
import "./worker";
import "./on-page";
import "./limits";
import "./widget";
import "./widget-hosting";
import "./documentation-tools";
import "./manual";

after(closeBrowsers);
