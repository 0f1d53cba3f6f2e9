// All that the Rust app imports. Its side is web/app/src/js.rs.

export { copyText, download, fetchAsset, focusPane, keepForOffline, placeMenu } from "./browser";
export { PageCompiler } from "./compiler/on-page";
export { WorkerClient } from "./compiler/worker-client";
export { Editor } from "./editor/editor";
export { prefetch } from "./prefetch";
export { HostPage } from "./widget/frame";
