// A stock Firefox, driven over WebDriver BiDi. It has an older Playwright of its own, because from 1.65
// each context begins with `emulation.setMediaFeaturesOverride`, which Firefox 153 ESR lacks.
import { once } from "node:events";
import { createServer } from "node:net";
import { firefox } from "playwright-for-firefox";
import { PROGRAMS } from "./programs.js";

/** Firefox calls its makers' services by itself. It gets no names resolved, and a proxy that hangs up. */
export async function launchFirefox() {
  const deadEnd = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(deadEnd.unref(), "listening");
  const { port } = deadEnd.address();
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: PROGRAMS.firefox,
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.captive-portal-service.enabled": false,
    },
  });
}
