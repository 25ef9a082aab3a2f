declare const database: { path: string };
export default database;
