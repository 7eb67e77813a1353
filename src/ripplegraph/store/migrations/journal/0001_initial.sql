CREATE TABLE searches (
    space INTEGER NOT NULL,
    num {big} NOT NULL,
    record {text} NOT NULL,
    PRIMARY KEY (space, num)
);
