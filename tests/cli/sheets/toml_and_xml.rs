//! TOML and XML as sheets.

use crate::sandbox::Sandbox;

const ROSTER: &str = "sweep bosses --no-header --columns boss,boss_hp,boss_damage,boss_armor --bosses";
const ITEMS: &str = "loadouts --no-header --columns cost,loadout --shop";

#[test]
fn rosters() {
    let sandbox = Sandbox::new();
    for (extension, text) in [
        ("toml", "# foes\n[Newt]\nhp = 1_00\natk = 8.0\ndef = 0x2\n\n[\"Asp & co\"]\nhp = 5\natk = 1\n"),
        (
            "toml",
            "version = 2\n[[bosses]]\nname = 'Newt'\nhp = 100\natk = 8\ndef = 2\n[[bosses]]\nname = 'Asp & co'\nhp = 5\natk = 1\nseen = 2020-01-02",
        ),
        (
            "xml",
            "<?xml version='1.0'?>\n<!-- foes --><all v='1'><foe name='Newt' hp='100' atk='8' def='2'/><foe name='Asp &amp; co' hp='5' atk='1'/></all>",
        ),
        (
            "xml",
            "<ArrayOfFoe xmlns:xsi='x'><Foe><Name>Newt</Name><HP> 100 </HP><Atk value='8'/><Def>2.000</Def></Foe>\n<Foe><Name>Asp &#38; <![CDATA[co]]></Name><HP>5</HP><Atk>1</Atk><Def/></Foe></ArrayOfFoe>",
        ),
        (
            "xml",
            "<a><b name='Newt'><s name='hp'>100</s><s name='atk'>8</s><s key='def' value='2'/></b><b name='Asp &amp; co' hp='5' atk='1'/></a>",
        ),
    ] {
        for file in [&format!("foes.{extension}"), "foes"] {
            assert_eq!(
                sandbox.write(file, text).out(&format!("{ROSTER} {file}")),
                "Newt,100,8,2\nAsp & co,5,1,0\n",
                "{text}"
            );
        }
    }
}

#[test]
fn tables_and_tags_are_slots() {
    let sandbox = Sandbox::new();
    let (awl, pin, cap) =
        ("name='Awl' cost='4' atk='2'", "name='Pin' cost='1' atk='1'", "name='Cap' cost='2' def='1'");
    for (file, text) in [
        ("a.toml", "[weapon]\nAwl = { cost = 4, atk = 2 }\nPin = { cost = 1, atk = 1 }\n[hat.Cap]\ncost = 2\ndef = 1".into()),
        ("a.xml", format!("<shop><weapon {awl}/><hat {cap}/><weapon {pin}/></shop>")),
        ("a.xml", format!("<shop><weapons><weapon {awl}/><weapon {pin}/></weapons><hats><hat {cap}/></hats></shop>")),
    ] {
        assert_eq!(sandbox.write(file, &text).out(&format!("{ITEMS} {file}")), "4,Awl\n6,Awl | Cap\n1,Pin\n3,Pin | Cap\n", "{text}");
    }
    sandbox.write("weapon.xml", format!("<shop><thing {awl}/></shop>"));
    assert_eq!(sandbox.out(&format!("{ITEMS} weapon.xml")), "4,Awl\n");
}

#[test]
fn faults_name_their_line() {
    let sandbox = Sandbox::new();
    for (file, text, words) in [
        ("a.toml", "[A]\nhp = 1\natk = = 1".to_string(), &["not valid TOML", "line 3"][..]),
        ("a.toml", "[A]\natk = 1\nhp = 2.5".into(), &["line 3, column \"hp\"", "whole"]),
        ("a.toml", "version = 1\n[rules]\nstrikes = 2".into(), &["is a game file", "--game"]),
        ("a.xml", "<a>\n<b name='A' atk='1'>\n<hp>x</hp></b></a>".into(), &["line 3, column \"hp\""]),
        ("a.xml", "<a>\n<b></c></a>".into(), &["not valid XML", "line 2"]),
        ("a.toml", "[A]\nhp =\u{A0}1".into(), &["line 2 has a no-break space"]),
        ("a.xml", "<a>\n<b>".into(), &["<b> of line 2 is never closed"]),
        ("a.xml", "<a>".repeat(5000), &["limit"]),
    ] {
        sandbox.write(file, text).refuses(&format!("{ROSTER} {file}"), words);
    }
}
