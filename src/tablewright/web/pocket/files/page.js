// Each page lies in the frame of index.html, whose app.js answers its forms.
{
  const root = document.documentElement;
  const pocket = window.frameElement && parent.pocket;

  function connect() {
    root.dataset.starting = "";
    pocket.started.then(() => delete root.dataset.starting);

    const overNetwork = fetch;
    window.fetch = async (path, options) => {
      if (options?.method !== "POST") return overNetwork(path, options);
      const { text, status } = await pocket.ask(path, [...options.body]);
      return new Response(text, { status });
    };

    // A link to another site must not open inside the app.
    addEventListener("click", ({ target }) => {
      const link = target.closest("a[href]");
      if (link && link.origin !== location.origin) link.target = "_blank";
    });

    // A tap that comes before the page's own scripts is made again once they are there.
    let early;
    const hold = (event) => (event.preventDefault(), (early = event.submitter));
    addEventListener("submit", hold);
    addEventListener("DOMContentLoaded", () => {
      removeEventListener("submit", hold);
      setTimeout(() => early?.click());
      const status = document.getElementById("offline");
      if (status) pocket.saved.then((words) => (status.textContent = words));
    });
  }

  if (pocket) connect();
  else location.replace(`./#${location.pathname.split("/").pop().replace(/\.html$/, "")}`);
}
