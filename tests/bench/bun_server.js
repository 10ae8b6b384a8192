// Baseline: Bun's websocket server, which is uWebSockets. It publishes a card of the product's size whenever a client asks.

const call = { code: "card", hand: "player", rank: "9", third: false, total: null };

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: Number(Bun.argv[2]),
  fetch(request) {
    server.upgrade(request);
  },
  websocket: {
    idleTimeout: 0,
    sendPings: false,
    open(socket) {
      socket.subscribe("table");
      socket.send('{"type":"snapshot"}');
    },
    message() {
      const card = { type: "card", at: Date.now(), call, round: 1, hand: "player", index: 0, card: "9s", seq: 100 };
      server.publish("table", JSON.stringify(card));
    },
  },
});
console.log("listening");
