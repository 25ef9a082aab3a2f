// Forms as sites write them.

export const SEARCH_BOX =
  `<form action="/search" role="search"><input type="search" name="q"><button>Search</button></form>`;

export const DATABASE = `<form action="/records/results">
  <label>Keywords <input name="keywords"></label> <label>Collector <input name="collector"></label>
  <label>Group <select name="group"><option>Any<option>Wading birds<option>Birds of prey</select></label>
  <input type="submit" value="Search"></form>`;

export const LOGIN = `<form method="post" action="/session"><label>User name <input name="user"></label>
  <label>Password <input type="password" name="pass"></label><button>Log in</button></form>`;
