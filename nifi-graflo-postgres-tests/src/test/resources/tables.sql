CREATE TABLE department (id int PRIMARY KEY, name text NOT NULL);

CREATE TABLE employee (
    id         int PRIMARY KEY,
    name       text NOT NULL,
    phone      text DEFAULT 'switchboard',
    salary     numeric(10, 2),
    hired_on   date,
    seen_at    timestamp,
    bio        text,
    dept_id    int REFERENCES department ON UPDATE CASCADE ON DELETE SET NULL,
    manager_id int REFERENCES employee ON UPDATE CASCADE ON DELETE SET NULL
);
CREATE INDEX ON employee (dept_id);
CREATE INDEX ON employee (manager_id);

CREATE TABLE project (id int PRIMARY KEY, budget numeric, brief text);
ALTER TABLE project REPLICA IDENTITY FULL;

CREATE TABLE assignment (
    employee_id int REFERENCES employee ON UPDATE CASCADE ON DELETE CASCADE,
    project_id  int REFERENCES project ON UPDATE CASCADE ON DELETE CASCADE,
    task        text,
    PRIMARY KEY (employee_id, project_id)
);
CREATE INDEX ON assignment (project_id);

-- Without compression, each value of more than about 2 kB is TOASTed.
ALTER TABLE employee ALTER bio SET STORAGE EXTERNAL;
ALTER TABLE project ALTER brief SET STORAGE EXTERNAL;

CREATE PUBLICATION dbz_publication FOR ALL TABLES;

-- The graph that the tables stand for.
CREATE VIEW element (name, properties) AS
SELECT 'department/' || id, to_jsonb(d) FROM department d
UNION ALL
SELECT 'project/' || id, to_jsonb(p) FROM project p
UNION ALL
SELECT 'employee/' || id, to_jsonb(e) - 'dept_id' - 'manager_id' FROM employee e
UNION ALL
SELECT 'employee/' || id || ' works_in department/' || dept_id, '{}' FROM employee WHERE dept_id IS NOT NULL
UNION ALL
SELECT 'employee/' || id || ' reports_to employee/' || manager_id, '{}' FROM employee WHERE manager_id IS NOT NULL
UNION ALL
SELECT 'employee/' || employee_id || ' assigned_to project/' || project_id, jsonb_build_object('task', task) FROM assignment;
