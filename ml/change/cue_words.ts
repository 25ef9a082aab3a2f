// The words by which pages label counters, countdowns, deliveries, stock and teasers.
import { UNSPACED } from "./tokens.ts";

/** A letter of a script that has spaces between its words. Korean joins particles to a word, so it is left out. */
export const LETTER = String.raw`[[\p{L}\p{M}]--${UNSPACED}--\p{sc=Hangul}]`;

/** A pattern for any of the words. A final `*` stands for any ending, and `_` for a space. */
function anyOf(words: string): string {
  const forms = words.trim().split(/\s+/).map((word) => word.replaceAll("_", " "));
  // A class of letters is slow to compile, so all stems share one.
  const stems = forms.filter((form) => form.endsWith("*")).map((form) => form.slice(0, -1));
  const whole = forms.filter((form) => !form.endsWith("*"));
  return `(?<!${LETTER})(?:(?:${stems.join("|")})${LETTER}{0,7}|${whole.join("|")})(?!${LETTER})`;
}

function finder(words: string): RegExp {
  return new RegExp(anyOf(words), "iv");
}

/** What a counter counts. A singular such as "download" counts only after 1. This is the source of a pattern with the flags `iv`. */
export const COUNTED = anyOf(`
  (?:page_?)?views viewed viewers? visits visited visitors? hits reads readers likes shares comments replies (?:up)?votes posts threads topics
  followers? subscribers? downloads downloaded forks ratings reviews stars watching watchers? online plays claps
  reactions? applicants? applied clicks sold(?!_out) bought favou?rites
  read(?=_[\\d.,]+_times)
  (?<=(?<![\\d.])1_)(?:view|visit|like|share|comment|reply|vote|download|rating|review|star)
  beiträge themen aufrufe? seitenaufrufe ansichten zugriffe besuche* kommentar* antworten bewertung* kundenbewertung* rezension* sterne*
  stimmen bewerber* bewerbungen klicks beobachter verkauft angesehen aufgerufen gelesen
  sujets messages vues? vus? visites? visiteurs? lectures? commentaires? réponses? avis évaluations? étoiles candidats? candidatures?
  abonnés? vendus? en_ligne j.aime
  mensajes visitas? visitantes? vistas visto visualizaci* visualizaç* coment[aá]rios? respuestas? respostas? reseñas? opini[oó]n*
  valoraci* avaliaç* estrell?as votos? seguidores candidat* solicitantes inscritos vendid[oa]s? en_línea curtidas?
  me_gusta
  visualizzazion[ei] visitatori comment[oi] rispost[ae] recension[ei] stelle vot[oi] vendut[oi]
  weergaven bekeken bezoekers? reacties? beoordeling* sterren stemmen sollicitant* verkocht
  visning* besökare besøkende besøg recensioner omdömen anmeldelse* stjärnor stjerner sökande søkere ansøgere svar
  katselu* kävijä* kommentti* arvostelu* vastaus* hakija*
  wyświetle* odsłon* odwiedzin komentarz* odpowiedzi opini[aei] ocen[ay]? głos[yó]* kandydat* sprzedan*
  zobrazení zhlédnutí návštěv* komentář* odpověd* recenz* hodnocení megtekintés* hozzászólás* értékelés* vizualiz*
  comentarii görüntülen* yorum* değerlendirme* beğeni* başvuru* προβολ* σχόλι* κριτικ*
  просмотр* посетител* комментари* ответ* отзыв* оцен[ок]* голос* отклик* подписчик* продано онлайн перегляд* відгук*
  коментар* مشاهد* تعليق* تقييم* زائر بازدید צפיות תגובות व्यू* dilihat tayangan komentar ulasan terjual pelamar
  lượt_xem lượt_thích bình_luận đánh_giá đã_bán ยอดวิว เข้าชม การดู ความคิดเห็น รีวิว ขายแล้ว
  閲覧 視聴 再生 アクセス コメント 返信 レビュー 口コミ 評価 いいね 応募者 お気に入り 浏览 瀏覽 阅读 閱讀 播放 点击 點閱 评论 評論 回复
  回覆 评价 評價 点赞 收藏 已售 在线 在線 조회 댓글 리뷰 후기 좋아요 지원자 방문자`);

/** Who is counted in "12 people are looking at this". Like `COUNTED`, the source of a pattern. */
export const PEOPLE = anyOf(`
  people persons? users? members? guests? others? shoppers? customers? visitors? candidates? travell?ers?
  personen kunden? nutzer* benutzer* mitglied* gäste gast leute interessent* personnes? clients? utilisateurs? membres?
  invités? internautes? personas? usuarios? pessoas? usuários? clientes? person[ae] utent[ei] mensen persoon klanten
  gebruikers? personer kunder henkilö* ihmi* osob[ay]? osób użytkownik* lid[éí] ember persoan* kişi άτομ* человек*
  пользовател* людей люд* особ* شخص* أشخاص نفر אנשים लोग orang người คน 人 名 位 명`);

/** What they do. */
export const WATCHING = finder(`
  viewing viewed looking looked reading browsing watching online bought purchased applied clicked interested
  (?:basket|cart|bag)s? sehen sieht schauen schaut angeschaut angesehen betrachte[nt] lesen gekauft beworben warenkorb
  interessier* regard* consult* acheté postulé en_ligne panier viendo mirando visto comprado compraron en_línea
  conectados? vendo olhando visualizando compraram guardando visualizzando acquistato b?e?kijk* bekeken gekocht tittar
  kigger ser_på katsoo katselee ogląda* przegląda* kupił* prohlíží sleduj* nézi* vizualiz* privesc inceliyor bakıyor
  görüntül* βλέπ* смотр* просматрива* купил* онлайн на_сайте дивля* перегляда* يشاهد* مشاهده צופ* देख* melihat
  đang_xem กำลังดู 見て 閲覧 検討 購入 チェック 正在 浏览 瀏覽 在看 查看 购买 보고 보는 구매`);

/** What is counted in reports too. In a sentence, that is a fact. */
export const IN_THE_NEWS = finder(`
  votes visitors? visits applicants? sold bought shares stars posts messages stimmen besuche* bewerb* verkauft visiteurs?
  candidat* vendus? votos? visitantes? vendid[oa]s? vot[oi] visitatori vendut[oi] stemmen bezoekers? verkocht głos* голос*
  посетител*`);

/** Says that a product is not out yet, so that its day of delivery stays put. */
export const PREORDER = finder(
  `pre-?order* release* vorbestell* erschein* précommand* preventa preordin* предзаказ* 予約 预售`,
);

/** Makes a count a limit, as in "20 downloads a month". */
export const LIMIT = finder(`
  per each every an?_(?:day|week|month|year) up_to max* limit* includ* allow* pro_(?:tag|woche|monat|jahr) bis_zu
  par_(?:jour|mois|an) jusqu.à (?:al|por)_(?:día|dia|mes|mês|año|ano|mese) hasta fino_a /_?(?:day|mo|month)
  в_(?:день|месяц) 上限 最大 最多 毎月 每月 최대`);

/** Says that time is running out. */
export const RUNNING_OUT = finder(`
  ends end_in ending left remaining to_go closes? closing expires? starts? begins? hurry
  endet noch verbleib* restzeit läuft beginnt reste* restant* (?:se_)?termine expire fin plus_que queda* faltan?
  termina finaliza acaba cierra caduca resta* encerra expira scade manca* rimanent[ei] eindigt nog sluit verloopt
  kvar slutar slutter igjen tilbage jäljellä päättyy pozostał* zostało kończy końca zbývá končí hátra rămas* kaldı
  bitiyor λήγει остал* заканчива* окончани* до_конца залиши* ينتهي متبقي* נותר* berakhir tersisa còn kết_thúc เหลือ
  残り あと 終了 締切 剩 结束 結束 倒计时 남음 남았 종료 마감`);

/** Speaks of ordering and of when an order comes. */
export const DELIVERY = finder(`
  order deliver* ships? shipping shipped dispatch* arriv* get_it receive collect pick_?up
  bestell* liefer* geliefert zustellung versand* erhalten bei_(?:dir|ihnen) chez_vous command* livr* expédi* recevez recevoir
  pid[ea]* pedido entreg* env[ií]* rec[ií]b* llega* receb* chega* ordina* consegn* spedi* ricev* bezorg* lever* in_huis
  verzonden beställ* bestil* tilaa toimit* zamów* dostaw* wysył* otrzym* objedn* doruč* szállít* teslim* kargo* sipariş*
  παράδοσ* παραλαβ* достав* закаж* заказ* замов* привез* توصيل التوصيل ارسال משלוח डिलीवरी tiba pengiriman giao_hàng
  nhận_hàng จัดส่ง ได้รับ お届け 配送 配達 発送 注文 到着 送达 送達 发货 出貨 下单 배송 도착 주문 출발`);

/** States whether something can be had, or how many are left. */
export const STOCK = finder(`
  stock sold_out (?:un)?available availability pre-?order back-?order* only_\\d+_left \\d+_(?:[a-z]+_)?left fully_booked
  lager* vorrätig (?:nicht_)?lieferbar verfügbar* ausverkauft vergriffen ausgebucht nur_noch_\\d+
  noch_\\d+_stück quedan?_\\d+_unidad* 残り\\d+[点個] 仅剩\\d+件
  (?:in)?disponib* dispon[ií]ve* épuisée?s? rupture agotad[oa]s? existencias esgotad[oa]s? estoque esaurit[oa] magazzino
  voorraad uitverkocht leverbaar slutsåld udsolgt utsolgt varasto* loppuunmyyty (?:nie)?dostępn* magazynie wyprzedan*
  skladem vyprodáno raktáron készlet* stoc stok* tükendi διαθέσιμ* наличии распродан* наявності متوفر* نفد* موجود מלאי
  במלאי स्टॉक habis tersedia còn_hàng hết_hàng สินค้าหมด มีสินค้า 在庫 売り切れ 品切れ 完売 库存 庫存 有货 缺货 现货 售罄 재고 품절`);

/** The heading over teasers for other pages. */
export const TEASERS = finder(`
  also_(?:bought|viewed|like|liked) you_(?:may|might)_* recommended_for recently_viewed bought_together
  (?:related|similar|recommended|popular|trending)_(?:products|items|articles|stories|posts|jobs|threads|topics|now)
  most_(?:read|viewed|popular|shared|commented)
  kauften_auch könnte_(?:ihnen|dir|sie|dich) ähnliche_(?:artikel|produkte|jobs|stellen|themen)* meistgelesen*
  zuletzt_angesehen aimerez_(?:aussi|également) également_acheté (?:produits|articles|offres)_similaires les_plus_lus
  lire_aussi también_(?:compraron|te_puede) te_puede_interesar (?:productos|produtos|artículos|noticias)_relacionad[oa]s
  lo_más_(?:leído|visto) mais_lidas também_(?:compraram|pode_gostar) potrebbe_(?:anche_)?(?:piacerti|interessarti)
  (?:prodotti|articoli)_correlati più_letti kochten_ook bekeken_ook meest_gelezen gerelateerde köpte_också
  mest_(?:läst|læst|lest)* luetuimmat podobne_(?:produkty|oferty) kupili_(?:również|też) najczęściej_czytane
  benzer_ürünler похожие также_покупают читайте_также самое_читаемое 関連商品 関連記事 おすすめ商品 こんな商品も
  アクセスランキング 猜你喜欢 相关推荐 相關推薦 热门文章 추천_상품 많이_본`);
