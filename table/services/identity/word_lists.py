"""Our changes to profanex's English word list, and short model-written lists for the other languages.

docs/internals/word-filter.md says how each list is used.
"""

from itertools import product


def _listed(entries: str) -> frozenset[str]:
    """Spaces separate the entries, so a phrase is written with underscores."""
    return frozenset(entry.replace("_", " ") for entry in entries.split())


# The library lists these, but they are real names, harmless here, or everyday words of another language.
DROPPED = _listed("""
    baby_batter baby_juice ball_kicking bampot bestial birdlock bloody busty cawk chinc chode cipa cok cooter cornhole
    crap cummer cumming cums dink dinks dirsa doggin dog_style dommes dookie doosh duche dvda dp_action stfu a_s_s
    booobs boooobs booooobs booooooobs assshole asssucker bollok boobie bimbos pissed dlck
""")

# Rude wherever they stand in a word, since next to no name contains them.
STRONG = _listed("""
    fuck fuuck fvck fcuk fuk_you cunt nigger nigga faggot bitch biitch asshole arsehole cocksuck dickhead blowjob
    handjob rimjob cumshot bullshit shithead shithole shitface wetback towelhead raghead hitler pedophil paedophil
    masturbat pornhub pornstar gangbang motherf*ck shiteat whore pussy jizz
""")

# Rude as a word, or run together with the words of BEFORE and AFTER.
WEAK = _listed("""
    penis vagina wank wanking wanked cum_shot cum_dump cum_slut cum_stain cum_bucket cumstain jerk_off jack_off tosser
    scrotum nutsack milf hentai orgasm anal_sex oral_sex butt_sex butt_plug jackass rapist raped raping molester pedo
    paedo incest shite shiit shyt shitter shitting shitted shithouse slutty whoring skank titz fck fcking fckn fcker
    fuk_off fuk_u mthrfckr pedobear suck_my_balls lick_my_balls fukk fukker fukking fuking fukin fuker fuq phuck
    phucker phucking fxck fucc mofo btch biotch beeyotch azzhole pussi pusy niggr nigguh niggah nig_nog negroid fagot
    faggy spic paki tranny trannies shemale gook kikes sandnigger jigaboo porch_monkey jungle_bunny camel_jockey
    zipperhead ching_chong chinky darky golliwog wog pikey gyppo lesbo poofter mongoloid spastic spaz libtard nazi
    neonazi sieg_heil heil_hitler white_power white_pride white_supremacy white_supremacist aryan_nation
    aryan_brotherhood ku_klux klansman third_reich holohoax kill_yourself kys
""")

# Rude words that people are also called. They count only in the company below.
_ALSO_OBSCENE = _listed("dick dicks cocks willy fanny cum knob boner fack")
_ALSO_SLURS = _listed("coon coons dyke dykes kike jap japs homo homos queer queers")
ALSO_NAMES = _ALSO_OBSCENE | _ALSO_SLURS
_GROUPS = _listed("jews blacks gays muslims whites asians arabs mexicans women trans immigrants")
_COMPANY = (
    (_listed("big huge tiny small limp suck sucks suck_my suck_a eat eat_a eat_my lick lick_my my"), _ALSO_OBSCENE),
    (_ALSO_OBSCENE, _listed("head face hole sucker licker eater lover pic cheese breath rider")),
    (_listed("dirty filthy stupid dumb fat ugly kill hate you_are_a youre_a ur_a what_a"), ALSO_NAMES),
    (_listed("kill kill_all kill_the gas gas_the gas_all hang hang_the lynch hate death_to burn_the"), _GROUPS),
    (_listed("dirty filthy"), _listed("jew jews arab arabs")),
    (_listed("jew"), _listed("killer hater")),
)
PHRASES = frozenset(" ".join(pair) for firsts, seconds in _COMPANY for pair in product(firsts, seconds))

# Words this short are two syllables of a name when a space divides them (Na Zi, Pa Ki), except these.
SHORT_YET_DIVISIBLE = _listed("shit cock slut twat piss")

# Rude alone, but beside these a syllable of a Thai or Korean name, or everyday Spanish.
_KOREAN_SURNAMES = _listed("kim lee park choi jung jeong kang cho yoon jang lim han shin seo kwon hwang ahn song")
_GOOD_COMPANY = (
    (_listed("khun nong siri supa suda kitti titi pati pata jira nitta nata natta uma ratcha wara"), {"porn"}),
    ({"porn"}, _listed("chai thip sak siri pan pimol phan thep sawan")),
    (_KOREAN_SURNAMES | _listed("dong jong sung seong young yong byung hyun min jin jae tae sang seung"), {"gook"}),
    ({"gook"}, _KOREAN_SURNAMES | _listed("hee hwan hyun jin joo min young")),
    (_listed("que hay sin ni un el de en al mi tu ese buen bien muy puro estoy esta estas ando anda"), {"pedo"}),
    (_listed("los unos mis tus sus de en sin"), {"pedos"}),
)
IN_GOOD_COMPANY = frozenset(
    gap.join(pair) for firsts, seconds in _GOOD_COMPANY for pair in product(firsts, seconds) for gap in (" ", "-", "")
)

# Names and plain words that the rules would otherwise catch. Accents are gone by now, so "hen tai" is "hẹn tại".
INNOCENT = _listed("""
    scunthorpe cuntz cuntan snigger niggard niggar bitchener babitch lubitch dobitch kubitch hitier whitler shitler
    de_cock decock van_cock pen_is who're who_re spic_and_span chink_in chink_of moby_dick pussy_cat pussycat
    pussy_willow wet_back blue_tits maine_coon therapist uranus batarse craghead dacunto lesbos jung_gook wan_king
    bitchfield jizzakh pussyfoot sehitler por_no superarse notarse gastos_ser va_gina tran_ny hen_tai chin_ky cu_nt
    bit_chin bit_chup tit_ty shi_te shi-te dou_che dil_do dil-do pae_do pae-do seo_in-gook seo_in_gook
""")

# What a rude word is run together with. Single letters and name endings (-a, -an, -er, -on) are left out on purpose.
BEFORE = _listed("""
    the my your ur you youre youare yourea youarea ura ima iam iama im isa its this that what whata no not holy big
    huge tiny little lil small fat dumb stupid dirty filthy ugly hairy wet hot sexy old black white gay dead total eat
    eats suck sucks lick licks kiss kick love loves ilove ilike like hate ihate kill gas smell nice tight hard mr mrs
    miss sir lord king queen captain dr super mega ultra pieceof fullof sonofa bull horse dog bat ape chicken monster
    crack jack smart lazy anal butt cum dick ass cock shit pussy piss baby child kid gang grammar show team xx xxx go
    x
""")
AFTER = _listed("""
    you off up me my this lol head face hole hat bag wad wipe stain breath brain brains storm show post poster talk
    eater eating licker lick lover love sucker suck sucks kisser slayer destroyer hunter killer master muncher smasher
    pounder rider grabber magnet lord king queen god boy boi girl guy gang squad team crew club party pants punk
    addict gobbler inspector slap table lips juice pump monkey clown pig dog life time star hub land town forbrains
    happens player dealer banker ass cock dick shit fart slut whore x xx xxx
""")

# Signs that are hateful in a name. In chat 1488 is a stake, and kkk is how Brazilians laugh.
SIGNS_IN_NAMES = r"(?<!\d)14[ /._-]?88(?!\d)|(?<!k)kkk(?!k)|[卐卍]{2}"

# Too short or too vague to refuse in a name, but no loss to a random code.
IN_CODES = _listed("""
    fck fuk fuc fuq fkn fkr fku cnt kunt sht dck dik dyk cok kok kkk ngr nig ngga fgt btch twt wnk prn sex xxx tit jew
    gay wtf stfu kys pss pee poo crap damn anal slt nzi 1488 hh88 ss88 hoe bum butt turd fart psy pnis kill puta
""")

# The other languages' words count only as they are spelt here, since an accent is all that tells lồn from lớn.
# A word that has a plain sense too, or that people are called, is left out: concha, verga, pendejo, 새끼, 小日本.

# Rude unless a letter of the same script is next to them.
WHOLE_WORDS = _listed("""
    puta putas hijo_de_puta hija_de_puta hijos_de_puta hijoputa hijueputa puta_madre mierda comemierda gilipollas
    soplapollas coño jódete que_te_jodan chinga_tu_madre chinga_a_tu_madre hijo_de_la_chingada vete_a_la_chingada
    vete_a_la_verga me_vale_verga concha_de_tu_madre concha_tu_madre conchetumadre conchetumare mamahuevo mamaguevo
    malparido malparida maricón maricones sudaca sudacas negrata negratas

    lồn cặc buồi địt đụ đéo địt_mẹ đụ_má đụ_mẹ con_đĩ đĩ_mẹ đĩ_chó vãi_lồn dit_me_may dit_con_me

    鸡巴 雞巴 雞掰 機掰 妈逼 媽逼 狗日的 贱人 賤人 黑鬼 支那人

    まんこ おまんこ ちんこ ちんぽ きちがい ちゃんころ マンコ オマンコ チンコ チンポ キチガイ チャンコロ ヤリマン 死ね

    시발 병신 병신아 병신들 좆 ㅆㅂ
""")

# Rude at the start of a word, since Korean joins its endings on.
WORD_STARTS = _listed("""
    씨발 씨팔 씨바알 시발놈 시발년 시발새끼 개새끼 개색기 개씨발 병신새끼 병신같 좆같 좆까 좆나 좆밥 씹새끼 씹년 씹창
    미친년 니애미 느금마 쪽바리 쪽발이 짱깨 깜둥이
""")

# Rude wherever they stand, since they cannot be the end of one word and the start of the next, except as below.
ANYWHERE = _listed("""
    肏 屄 傻逼 操你妈 操你媽 干你娘 幹你娘 幹恁娘 臭機掰 臭雞掰 屌你老母 冚家鏟 冚家铲 婊子 王八蛋 死黑鬼 死基佬
    支那猪 支那豬 支那狗 高丽棒子 高麗棒子 肉便器
""")

# Plain words that hold one of the above, or its first character.
HARMLESS = _listed("""
    体操 體操 早操 做操 跳操 曹操 节操 節操 情操 健身操 健美操 装傻 裝傻 能干 能幹 饼干 干你娘家 幹你娘家
    시발_자동차 시발_택시 시발_역 시발_지점
""")
