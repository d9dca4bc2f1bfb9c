-- Written by release 20e69a3, from schema.yaml in a module named App. Never edit this: every later release must open it.
PRAGMA application_id = 1380410734;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE records (
    collection BLOB NOT NULL, key BLOB NOT NULL, position INTEGER NOT NULL, value TEXT NOT NULL);
INSERT INTO records VALUES(X'506572736f6e',X'31',0,'{"id":1,"name":"Ada","place":{"city":"London"}}');
INSERT INTO records VALUES(X'247265737467656e',X'686561646572',0,'{"format":1,"schema":"7298b3b008836d9c","seeded":["Person","Post","Setting","Tag"]}');
INSERT INTO records VALUES(X'247265737467656e',X'6b65793a506572736f6e',1,'2');
INSERT INTO records VALUES(X'247265737467656e',X'73657269616c3a506572736f6e',2,'2');
INSERT INTO records VALUES(X'506572736f6e',X'32',1,'{"id":2,"name":"Zoë","place":{"city":null}}');
INSERT INTO records VALUES(X'506f7374',X'31',0,'{"id":1,"title":"First","status":"published","tags":["a","b"],"price":19.99,"day":"2024-02-29","authorId":1}');
INSERT INTO records VALUES(X'247265737467656e',X'6b65793a506f7374',3,'3');
INSERT INTO records VALUES(X'247265737467656e',X'73657269616c3a506f7374',4,'3');
INSERT INTO records VALUES(X'506f7374',X'32',1,'{"id":2,"title":"It''s \"second\"","status":"draft","tags":[],"price":null,"day":null,"authorId":2}');
INSERT INTO records VALUES(X'546167',X'7377696674',0,'{"slug":"swift","uses":7}');
INSERT INTO records VALUES(X'247265737467656e',X'73657269616c3a546167',5,'1');
INSERT INTO records VALUES(X'53657474696e67',X'2d',0,'{"theme":"dark"}');
INSERT INTO records VALUES(X'247265737467656e',X'73657269616c3a53657474696e67',6,'1');
CREATE TABLE blocks (
    collection BLOB NOT NULL, start INTEGER NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (collection, start)) WITHOUT ROWID;
INSERT INTO blocks VALUES(X'247265737467656e',0,7);
INSERT INTO blocks VALUES(X'506572736f6e',0,2);
INSERT INTO blocks VALUES(X'506f7374',0,2);
INSERT INTO blocks VALUES(X'53657474696e67',0,1);
INSERT INTO blocks VALUES(X'546167',0,1);
CREATE UNIQUE INDEX records_by_key ON records (collection, key);
CREATE UNIQUE INDEX records_in_order ON records (collection, position);
CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    INSERT INTO blocks VALUES (new.collection, new.position & ~511, 1)
        ON CONFLICT (collection, start) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER record_removed AFTER DELETE ON records BEGIN
    UPDATE blocks SET count = count - 1 WHERE collection = old.collection AND start = old.position & ~511;
    DELETE FROM blocks WHERE collection = old.collection AND start = old.position & ~511 AND count = 0;
END;
COMMIT;
