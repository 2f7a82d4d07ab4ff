-- Format 1. A later format needs a tested migration from this one.
CREATE TABLE IF NOT EXISTS teacher (one INTEGER PRIMARY KEY CHECK (one = 1), key TEXT NOT NULL, class INTEGER);
CREATE TABLE IF NOT EXISTS classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL DEFAULT (datetime('now', 'localtime')),
    door_open INTEGER NOT NULL DEFAULT 1,
    scene TEXT NOT NULL DEFAULT '{}',  -- JSON: what the class is looking at
    version INTEGER NOT NULL DEFAULT 0  -- goes up with whatever every student must see
);
CREATE TABLE IF NOT EXISTS students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    token TEXT NOT NULL,  -- the browser's
    number INTEGER NOT NULL,  -- gives the alias
    name TEXT NOT NULL DEFAULT '',
    removed INTEGER NOT NULL DEFAULT 0,
    seen REAL NOT NULL DEFAULT 0,
    UNIQUE (class, token)
);
CREATE TABLE IF NOT EXISTS polls (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    poll TEXT NOT NULL,  -- lesson:question
    phase INTEGER NOT NULL,
    PRIMARY KEY (class, poll)
);
CREATE TABLE IF NOT EXISTS votes (
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    poll TEXT NOT NULL,
    option TEXT NOT NULL,
    label TEXT NOT NULL,  -- as the student read it
    PRIMARY KEY (student, poll)
);
CREATE TABLE IF NOT EXISTS drawings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    digit INTEGER NOT NULL,
    ink TEXT NOT NULL,  -- two 32 × 32 bitmaps, packed, in base64
    shown INTEGER NOT NULL DEFAULT 0,
    UNIQUE (student, digit)
);
CREATE TABLE IF NOT EXISTS luck (
    student INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
    k INTEGER NOT NULL,
    wrong INTEGER NOT NULL,
    total INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS handouts (
    class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    data BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS hand_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    at TEXT NOT NULL DEFAULT (datetime('now', 'localtime')),
    lesson TEXT NOT NULL,
    view TEXT NOT NULL,  -- JSON: the link, and the drawing if there is one
    sentence TEXT NOT NULL,
    figures TEXT NOT NULL  -- JSON, as the server computed them
);
-- A browser may send an action again, to any worker.
CREATE TABLE IF NOT EXISTS applied (action TEXT PRIMARY KEY) WITHOUT ROWID;
