//! The live page's what-ifs.

use super::serve::Served;

#[test]
fn a_change_is_answered_and_a_bad_one_names_its_box() {
    let served = Served::start();
    let changes = ["&set.item.cost.Pike=9", "&set.item.cost.Pike=9&ban=Pike", "&set.player.hp=10", ""];
    assert_eq!(changes.map(|changes| served.cost(changes)), ["9", "30", "30", "7"]);
    for key in ["set.item.cost.Pike", "set.item.damage.Pik", "set.boss.hp.Imp", "at.level"] {
        assert_eq!(served.ask(&format!("/effects?set.item.cost.Maul=3&{key}=much"))["failure"]["key"], key);
    }
}

#[test]
fn the_patch_is_sent_as_text_and_no_file_is_written() {
    let served = Served::start();
    let (_, patch) = served.get("/what-if.csv?set.item.damage.%3DPike%2C+Sr.=-2&set.player.hp=50&ban=Maul");
    assert_eq!(patch, "kind,name,field,value\nitem,\"'=Pike, Sr.\",damage,-2\nplayer,player,hp,50\n");
    assert_eq!(served.sandbox.files(""), ["shop.csv"]);
}
