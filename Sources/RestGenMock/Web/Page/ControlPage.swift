/// The files of the page. They are literals since an embedded resource compiles as an array of bytes, which would
/// add seconds to every user's build.
enum ControlPage {
    static let icon: String = ##"""
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#e4572e"/>
        <path d="M8 12h15l-4-4M24 20H9l4 4" fill="none" stroke="#fff" stroke-width="2.6" stroke-linecap="round"
        stroke-linejoin="round"/></svg>
        """##

    static let markup: String = #"""
        <!doctype html>
        <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta name="viewport" content="width=device-width, initial-scale=1">
          <title>restgen</title>
          <link rel="icon" href="icon.svg">
          <link rel="stylesheet" href="page.css">
          <script type="module" src="page.js"></script>
        </head>
        <body>
          <header>
            <img src="icon.svg" alt="" width="26" height="26">
            <h1 id="name">restgen</h1>
            <code id="address"></code>
            <span id="connection" role="status">Connecting</span>
          </header>
          <main>
            <div class="column">
              <section>
                <h2>Resources</h2>
                <div class="scroll"><svg id="diagram" role="group" aria-label="Resources and relations"></svg></div>
              </section>
              <section>
                <div class="bar">
                  <h2>Records</h2>
                  <select id="resource" aria-label="Resource"></select>
                  <span id="range" class="note"></span>
                  <button id="previous">Previous</button>
                  <button id="next">Next</button>
                </div>
                <div class="scroll"><table id="records"><thead></thead><tbody></tbody></table></div>
              </section>
              <section>
                <h2>Routes</h2>
                <div class="scroll"><table id="routes"><tbody></tbody></table></div>
              </section>
            </div>
            <div class="column">
              <section>
                <div class="bar"><h2>Controls</h2><span id="state" class="note"></span></div>
                <form id="latency">
                  <label>Latency from (ms) <input name="min" type="number" min="0" value="0" required></label>
                  <label>To (ms) <input name="max" type="number" min="0" placeholder="same"></label>
                  <button>Set</button>
                </form>
                <form id="failure">
                  <label>Fail with <select name="kind">
                    <option value="status">a status</option>
                    <option value="timeout">a timeout</option>
                    <option value="drop">a hang-up</option>
                  </select></label>
                  <label>Status <input name="status" type="number" min="200" max="599" value="503" required></label>
                  <label>How many <input name="amount" type="number" min="1" value="1" required></label>
                  <label>Counted in <select name="scope">
                    <option value="times">requests</option>
                    <option value="share">per cent</option>
                  </select></label>
                  <button>Fail</button>
                </form>
                <div class="bar">
                  <button id="clear">Clear failures</button>
                  <button id="reset" class="danger">Reset the mock</button>
                </div>
                <p id="problem" role="alert"></p>
              </section>
              <section>
                <h2>Requests</h2>
                <div class="scroll tall"><table id="requests"><tbody></tbody></table></div>
              </section>
            </div>
          </main>
        </body>
        </html>
        """#
}
