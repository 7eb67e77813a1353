CREATE TABLE searches (
    space {space} NOT NULL,
    num {big} NOT NULL,
    record {text} NOT NULL,
    PRIMARY KEY (space, num)
);
