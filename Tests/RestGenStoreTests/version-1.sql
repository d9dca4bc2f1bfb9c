-- A file of version 1. Never edit this: every later release must open it.
PRAGMA application_id = 0x5247656E;
PRAGMA user_version = 1;
CREATE TABLE records (
    collection BLOB NOT NULL, key BLOB NOT NULL, position INTEGER NOT NULL, value TEXT NOT NULL);
CREATE UNIQUE INDEX records_by_key ON records (collection, key);
CREATE UNIQUE INDEX records_in_order ON records (collection, position);
CREATE TABLE blocks (
    collection BLOB NOT NULL, start INTEGER NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (collection, start)) WITHOUT ROWID;
CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    INSERT INTO blocks VALUES (new.collection, new.position & ~511, 1)
        ON CONFLICT (collection, start) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER record_removed AFTER DELETE ON records BEGIN
    UPDATE blocks SET count = count - 1 WHERE collection = old.collection AND start = old.position & ~511;
    DELETE FROM blocks WHERE collection = old.collection AND start = old.position & ~511 AND count = 0;
END;
INSERT INTO records VALUES (CAST('posts' AS BLOB), CAST('9' AS BLOB), 3, '{"title":"First"}');
INSERT INTO records VALUES (CAST('posts' AS BLOB), CAST('2' AS BLOB), 700, '{"title":"Second"}');
