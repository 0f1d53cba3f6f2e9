// All that the Rust app imports. Its side is web/app/src/js.rs.

export { copyText, download, fetchAsset, focusPane, keepForOffline, placeMenu } from "./browser";
export { Editor } from "./editor/editor";
export { HostPage } from "./widget/frame";
export { WorkerClient } from "./worker-client";
