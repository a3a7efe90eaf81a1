// Runs the rules. Packing puts GAME_FILES above this line.
importScripts("pyodide/pyodide.js");

async function start() {
  const [python, code] = await Promise.all([loadPyodide({ indexURL: "pyodide/" }), fetch("code.zip").then((reply) => reply.arrayBuffer())]);
  python.unpackArchive(code, "zip"); // into the working folder, which Python searches
  const pocket = python.pyimport("tablewright.web.pocket.runtime").Pocket(...GAME_FILES);
  onmessage = ({ data }) => pocket.reply(data.path, data.fields, data.games).then((reply) => postMessage({ reply }), fail);
  postMessage({});
}

function fail(error) {
  console.error(error);
  postMessage({ error: `The app has failed: ${String(error.message).trim().split("\n").pop()}` });
}

start().catch(fail);
