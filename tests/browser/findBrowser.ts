import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function installed(commands, applications) {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => commands.map((command) => join(folder, command)));
  return [...onPath, ...applications].find((path) => existsSync(path));
}

export const installedChromium = () =>
  process.env.CHROME_PATH ??
  installed(
    ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
  );

export const installedFirefox = () =>
  process.env.FIREFOX_PATH ??
  installed(
    ['firefox-esr', 'firefox'],
    ['/Applications/Firefox.app/Contents/MacOS/firefox', 'C:\\Program Files\\Mozilla Firefox\\firefox.exe'],
  );

export const installedWebKitDriver = () =>
  process.env.WEBKIT_DRIVER_PATH ?? installed(['WebKitWebDriver'], []);

/** How to launch Chromium. */
export const CHROMIUM = {
  executablePath: installedChromium(),
  args: [
    '--enable-unsafe-swiftshader',
    // The address bar's pop-ups are web pages, which cost each new window a third of a test's time.
    // This list replaces Playwright's own, of which only paint holding matters here: it drops early input.
    '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding',
  ],
};
