"""Names for benchmarks/decoding.py, by code page and navy. A model chose them."""

# Designs are tried and adjusted on these.
TUNING = {
    "cp1252": (
        "Téméraire,Dévastation,L’Épée,Léon Gambetta,Châteaurenault,Éclair,Gloire,Jauréguiberry",
        "Großer Kurfürst,König Wilhelm,Möwe,Württemberg,Lübeck,Blücher,Blitz,Preußen",
        "Cristóbal Colón,España,Cataluña,María Teresa,Pelayo,Río de la Plata,Méndez Núñez",
        "São Gabriel,Dão,Tâmega,Pátria,Vasco da Gama,Bérrio,Dona Amélia",
        "Göta,Äran,Ægir,Søløven,Blåtand,Tordenskjold,Örnen,Valkyrien",
        "Queen’s Own,Ajax – refit,Resolute,Thunderer,Phœbe,“Old Sooty”,Gnat ½ built,£5 Wonder",
    ),
    "cp1250": (
        "Błyskawica,Orzeł,Żbik,Ryś,Sęp,Ślązak,Kraków,Piłsudski,Grom,Jaskółka,Generał Haller",
        "Čechy,Přemysl,Žižka,Blaník,Vyšehrad,Plzeň,Libuše,Šumava,Praha,Havlíček",
        "Szent István,Árpád,Zrínyi,Kőrös,Győr,Tátra,Huszár,Erzsébet,Turul",
        "Šibenik,Velebit,Nebojša,Četnik,Petar Krešimir,Smeli,Dubrovnik,Korčula",
    ),
    "cp1251": (
        "Аврора,Варяг,Пётр Великий,Ослябя,Новик,Рюрик,Орёл,Князь Суворов,Жемчуг",
        "Гетьман,Київ,Дніпро,Запоріжжя,Славутич,Надежда,Дръзки",
    ),
    "cp1253": ("Αβέρωφ,Ύδρα,Σπέτσαι,Ψαρά,Έλλη,Κανάρης,Ναύαρχος Μιαούλης,Βέλος,Νίκη",),
    "cp1254": ("Yavuz,Mecidiye,Turgut Reis,Muâvenet,Şahin,Yıldırım,Ertuğrul,Barış,Göktürk",),
    "cp1255": ("אילת,חיפה,הגנה,מבטח,יפו,חנית",),
    "cp1256": ("صقر,المحروسة,إبراهيم,دمياط,الناصر,طارق",),
    "cp932": ("三笠,朝日,敷島,富士,吉野,いかづち,あけぼの",),
    "cp949": ("거북선,광개토대왕,충무공,양무호,광제호",),
    "gb18030": ("定远,镇远,致远,济远,超勇,扬威",),
}
ODD = (
    *("É", "\u200b", "☠⚓★" * 40, "三笠", "صقر ١٢", "🚀", "\x1b[2Jé" * 9, "\x1b$B", "~{ab~}"),
    *("+AGE-", "Ã©", '<meta charset="windows-1251"> é', "# coding: cp1250\né", "\x01" * 50),
    *("BM é", "MZ", "GIF89a", "ID3,é", "%PDF-", "RIFF", "OTTO é", "", "a", "Ajax™", "★ Ajax ★"),
)
# These only measure them.
FRESH = {
    "cp1252": (
        "Naïade,Sémiramis,Masséna,République,Liberté,Fédéré,Sirène,Tempête,Béveziers,Cécille",
        "Città di Roma,Libertà,Niccolò Zeno,Forlì,Perù,Confienza,Unità,Cefalù,Re Umberto",
        "Fürst Bismarck,Wörth,Weißenburg,Zähringen,Jäger,Nürnberg,Köln,Thüringen,Greif",
        "Álvaro de Bazán,Aragón,Cádiz,Concepción,Marqués del Duero,Ordóñez,Perú,Cañonero Nº 2",
        "Afonso Açor,Nautilo,Índia,Estefânia,Camões,Limpopo,Bragança,Maranhão,Piauí",
        "Småland,Næsset,Høgen,Skjöld,Hårfagre,Väinämöinen,Þór,Óðinn,Sælen,Tromsø",
        "Zeeëgel,Curaçao,België,Groningen,Reël,Kortenaer",
        "Nelson’s Pride,Hero — spare,Dædalus,‘Tin Duck’,Wasp ¾ scale,Æolus,No° 7,Vixen…,Brontë",
    ),
    "cp1250": (
        "Wicher,Mazur,Kościuszko,Pułaski,Czajka,Żuraw,Gdańsk,Łoś,Śmiały,Wisła,Książę Józef",
        "Vltava,Třebíč,Křižík,Děvín,Hořice,Orlík,Štefánik,Ľubovňa,Prokop Holý",
        "Mátyás,Hős,Fűzfa,Csepel,Bécs,Rákóczi,Vezér,Tűzmadár,Lajta",
        "Učka,Đakovo,Kralj Držislav,Žirje,Omiš,Mărăşti,Ştefan cel Mare,Griviţa",
    ),
    "cp1251": (
        "Потёмкин,Баян,Аскольд,Цесаревич,Адмирал Ушаков,Диана,Слава,Ермак,Изумруд",
        "Чернігів,Сагайдачний,Львів,Смели,Раковски,Србија",
    ),
    "cp1253": ("Λήμνος,Κιλκίς,Αετός,Ιέραξ,Βασιλεύς Γεώργιος,Πάνθηρ,Δόξα,Θύελλα",),
    "cp1254": ("Hamidiye,Peyk-i Şevket,Gür,Doğan,Kılıç Ali,Çanakkale,İzmir,Taşoz,Atılay",),
    "cp1255": ("להב,רשף,סופה,דקר,לויתן,עצמאות",),
    "cp1256": ("القاهر,رشيد,الظافر,بورسعيد,نصر,الفاتح",),
    "cp932": ("松島,浅間,出雲,八雲,初瀬,しらぬい,かげろう",),
    "cp949": ("세종대왕,을지문덕,독도,장보고,안중근",),
    "gb18030": ("经远,来远,平远,海圻,镇海,飞鹰",),
}
