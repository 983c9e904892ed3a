// Loading and unpacking the data files, which data_files.py writes.
"use strict";

const VARIANTS = ["default", "tuned", "thresholded"];
// In place of a mean: no value, a value on some splits only, failed on all, and not applicable.
const [UNDEFINED, INCOMPLETE, FAILED, ABSENT] = [0, 1, 2, 3].map((step) => step - 2 ** 31);
// Filled in from imbench/ranking/phrases.py when the site is rendered.
const PHRASES = {};

const page = document.body.dataset;
const requests = new Map();
const arrivals = new Map();

// Every data file is one call of this function.
function receive(path, content) {
  arrivals.get(path)(content);
}

function load(path, unpack = (content) => content) {
  if (!requests.has(path)) {
    const arrival = new Promise((resolve, reject) => {
      const script = document.createElement("script");
      arrivals.set(path, resolve);
      script.src = page.root + path;
      script.onerror = () => {
        requests.delete(path);
        reject(new Error(`The file ${path} could not be loaded.`));
      };
      document.head.append(script);
    });
    requests.set(path, arrival.then(unpack));
  }
  return requests.get(path);
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes.buffer;
}

// For each variant of the file, a line for each dataset; `values` is NaN where `codes` says why.
function unpackLines(lines, nVariants) {
  const tables = Array.from({ length: nVariants }, () => []);
  for (const [exponent, base64, counts] of lines) {
    const all = new Int32Array(bytesOf(base64));
    const [unit, width] = [Number(`1e${exponent}`), all.length / nVariants];
    tables.forEach((table, at) => {
      const codes = all.subarray(at * width, (at + 1) * width);
      const values = new Float64Array(width);
      for (let method = 0; method < width; method++)
        values[method] = codes[method] > ABSENT ? codes[method] * unit : NaN;
      table.push({ unit, codes, values, counts: counts[at] });
    });
  }
  return tables;
}

// By variant: the lines, with what Python worked out for the view of all datasets.
function loadScores(metric) {
  return load(metric.file, ({ lines, views }) => {
    const tables = unpackLines(lines, VARIANTS.length);
    return Object.fromEntries(
      VARIANTS.map((name, at) => [name, { ...views[at], lines: tables[at] }]),
    );
  });
}

function loadTimes(suite, variant) {
  return load(suite.times[variant], (file) => ({
    seconds: unpackLines(file.fit_seconds, 1)[0],
    predictSeconds: unpackLines(file.predict_seconds, 1)[0],
  }));
}
