// Starts the page. Each module below looks after one part of index.html.
import "./assets.js";
import "./changes.js";
import "./entity.js";
import "./header.js";
import "./log.js";
import "./picture.js";
import "./resources.js";
import "./splitters.js";
import "./systems.js";
import "./timeline.js";
import "./tree.js";
