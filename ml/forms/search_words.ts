/** What sites call a search, in some of the web's commonest languages. */
export const SEARCH_WORDS =
  `search find finder query lookup browse database catalog catalogue suche datenbank katalog recherche
  buscar búsqueda buscador catálogo pesquisa busca ricerca cerca zoeken szukaj поиск каталог 検索 搜索 检索 검색`;
