export const STYLESHEET_PATH = '/api/ai/style.css';

// Not a .css file, since those under views/ all go into the people's app.
export const STYLESHEET = `:root{color-scheme:light dark;--line:#8886;--problem:light-dark(#b3261e,#ffb4ab)}
body{font:1rem/1.5 system-ui,sans-serif;max-width:44rem;margin:auto;padding:1rem 1rem 3rem;overflow-wrap:anywhere;background:Canvas;color:CanvasText}
nav{border-bottom:1px solid var(--line);padding-bottom:.5rem}
h1{font-size:1.4rem;line-height:1.3}
h2{font-size:1.15rem;margin:1.75rem 0 .5rem}
a{color:light-dark(#1a56c4,#9ec1ff)}
ul{padding-left:1.25rem;margin:.25rem 0}
li{margin:.5rem 0;white-space:pre-line}
dl{display:grid;grid-template-columns:fit-content(45%) 1fr;gap:.25rem 1rem;margin:.5rem 0}
dt,legend{font-weight:600}
dd{margin:0;white-space:pre-line;unicode-bidi:plaintext}
dd:has(ul){grid-column:1/-1}
label{display:block;margin:.75rem 0}
input,select,textarea,button{font:inherit;box-sizing:border-box;padding:.4rem .6rem}
label>input,select,textarea{display:block;width:100%;margin-top:.15rem}
label:has([type=checkbox]){display:inline-block;margin:.25rem 1rem .25rem 0}
input[type=checkbox]{display:inline;width:auto;margin-right:.4rem}
fieldset{min-width:0;margin:1rem 0;border:1px solid var(--line);border-radius:.4rem}
button{font-weight:600;padding:.6rem 1.2rem}
form strong{display:block;color:var(--problem)}
[aria-invalid]{outline:2px solid var(--problem)}
[role=alert],[role=note]{border-left:4px solid #c98a00;padding:.25rem .75rem}
[role=alert]{border-color:var(--problem)}
`;
