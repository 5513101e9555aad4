// Tells for how long nothing in this document has been able to change it. In doubt, something is.

const MOVES_UNSEEN = "object, embed, marquee, animate, animateMotion, animateTransform, set";
const idleCallbacks = new Set();
const connections = new Set();
let unfollowed = false; // The page has begun something whose end is not known here.

for (const name of ["WebSocket", "EventSource"]) {
  wrapClass(name, (source) => {
    connections.add(source);
    listen(source, "message error close", stir);
  });
}

wrapClass("MessageChannel", ({ port1, port2 }) => {
  for (const port of [port1, port2]) listen(port, "message", stir);
});
listen(window, "message", stir);

wrap(window, "requestIdleCallback", (original, _, [callback, ...rest]) => {
  const fire = (deadline) => {
    idleCallbacks.delete(id);
    stir();
    callback(deadline);
  };
  const id = original.call(window, typeof callback === "function" ? fire : callback, ...rest);
  idleCallbacks.add(id);
  return id;
});
wrap(window, "cancelIdleCallback", (original, _, args) => {
  idleCallbacks.delete(args[0]);
  return Reflect.apply(original, window, args);
});

const LASTING_CLASSES = `Worker SharedWorker BroadcastChannel RTCPeerConnection WebTransport
  WebSocketStream AudioContext OfflineAudioContext FileReader MediaRecorder VideoDecoder
  PaymentRequest CompressionStream DecompressionStream`;
for (const name of LASTING_CLASSES.split(/\s+/)) {
  if (window[name]) wrapClass(name, () => (unfollowed = true));
}

for (const [owner, names] of [
  [window, "createImageBitmap showOpenFilePicker showSaveFilePicker"],
  [AbortSignal, "timeout"],
  [Atomics, "waitAsync"],
  [WebAssembly, "compile compileStreaming instantiate instantiateStreaming"],
  [window.Notification, "requestPermission"],
  [Blob.prototype, "text arrayBuffer bytes stream"],
  [HTMLCanvasElement.prototype, "toBlob"],
  [HTMLMediaElement.prototype, "play load"],
  [IDBFactory.prototype, "open deleteDatabase"],
  [window.CacheStorage?.prototype, "open match"],
  [window.CookieStore?.prototype, "addEventListener"],
  [window.CredentialsContainer?.prototype, "get create"],
  [window.Geolocation?.prototype, "getCurrentPosition watchPosition"],
  [window.LockManager?.prototype, "request"],
  [window.MediaDevices?.prototype, "getUserMedia getDisplayMedia"],
  [window.Scheduler?.prototype, "postTask yield"],
  [window.ServiceWorkerContainer?.prototype, "register"],
  [window.SpeechSynthesis?.prototype, "speak"],
  [window.StorageManager?.prototype, "getDirectory"],
  [window.SubtleCrypto?.prototype, "deriveBits deriveKey generateKey encrypt decrypt digest"],
]) {
  for (const name of names.split(" ").filter((each) => owner?.[each])) {
    wrap(owner, name, (original, self, args) => {
      unfollowed = true;
      return Reflect.apply(original, self, args);
    });
  }
}

wrap(Element.prototype, "attachShadow", (original, element, args) => {
  unfollowed ||= args[0]?.mode === "closed";
  return Reflect.apply(original, element, args);
});

function movesByItself(root) {
  const plays = (media) => !media.paused || media.networkState === media.NETWORK_LOADING;
  return (
    root.getAnimations().some((each) => each.playState === "running") ||
    root.querySelector(MOVES_UNSEEN) !== null ||
    [...root.querySelectorAll("audio, video")].some(plays) ||
    [...root.querySelectorAll("*")].some((each) => each.shadowRoot && movesByItself(each.shadowRoot))
  );
}

// The driver itself knows of requests, navigations and other documents.
function restingMs() {
  for (const each of connections) if (each.readyState === each.CLOSED) connections.delete(each);
  const mayChange =
    unfollowed ||
    liveTimers.size + idleCallbacks.size + connections.size > 0 ||
    document.readyState !== "complete" ||
    isLoading() ||
    navigator.serviceWorker?.controller ||
    movesByItself(document);
  if (mayChange) stir();
  return mayChange ? 0 : native.now() - stirredAt;
}
