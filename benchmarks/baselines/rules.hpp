// Aquatica with the default house rules, as a C++ programmer would first write it for speed:
// a flat state, sets of cards as bits, running totals for ongoing abilities, and no allocation.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

// Kind and Bonus are in the order of the enums in aquatica/cards/model.py; abilities come by name.
enum Kind { Creature, Building, Spell };
enum Ability {
    GainPoints, RecoverCorals, GainCoral, Drain, DiscardForPoints, TakeCard,
    BuyDiscount, PlayDiscount, SpellDiscount, Income, CreatureSlot, Ward,
    PointsOnBuy, PointsOnRecover, PointsOnCreature, PointsOnBuilding,
    Steal, ExtraAction, PointsEachTurn, NoAbility, Abilities
};
inline const char* const AbilityNames[Abilities] = {
    "gain_points", "recover", "gain_coral", "drain", "discard_for_points", "take_card",
    "buy_discount", "play_discount", "spell_discount", "income", "creature_slot", "ward",
    "points_on_buy", "points_on_recover", "points_on_creature", "points_on_building",
    "steal", "extra_action", "points_each_turn", "none"
};
enum Bonus {
    PerCreature, PerBuilding, PerSpell, PerPair, PerCoral, PerTier3,
    PerReef, PerKelp, PerTrench, PerOpen, PerSameHabitat, PerHabitatKind
};
enum Verb { Play, Buy, Swap, Cast, Recover, Pass, End, Use, Skip, Replace, Discard, Take, Draw };
enum Phase { Main, After, Replacing, Asking, Sacrificing, Taking, Trimming, Refilling, Over };

using Set = unsigned __int128;
using Move = uint16_t;  // 128 * verb + a card or a tier
constexpr int MaxCards = 128, MaxMoves = 128, MoveCodes = 13 * MaxCards, AtRandom = -1, NoHabitat = 4;

inline Move make_move(Verb verb, int argument = 0) { return verb * MaxCards + argument; }
inline Set bit(int card) { return Set(1) << card; }
inline int size(Set set) { return std::popcount(uint64_t(set)) + std::popcount(uint64_t(set >> 64)); }

template <class Visit>
inline void for_each(Set set, Visit visit) {
    for (uint64_t word = set; word; word &= word - 1) visit(std::countr_zero(word));
    for (uint64_t word = set >> 64; word; word &= word - 1) visit(64 + std::countr_zero(word));
}

struct Random {  // SplitMix64, as in search/jit/rng.py
    uint64_t state;
    int below(int n) {
        uint64_t x = state += 0x9E3779B97F4A7C15;
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return ((x ^ x >> 31) >> 32) * n >> 32;
    }
};

struct Card {
    int kind, tier, habitat, cost, level, play_cost, points, bonus, bonus_per, symbol;
    int ability, amount, ability_cost, ability_level, on_play, automatic;
};

inline Card cards[MaxCards];
inline Set of_kind[3], of_tier[4], of_habitat[4], with_symbol;

struct Player {
    Set hand, board;
    int marker, ready, spent, level, hand_size;
    int16_t ongoing[Abilities];
    int8_t in_zone[3];

    void pay(int corals) { ready -= corals, spent += corals; }
    void recover(int most) { pay(-std::min(most, spent)); }
    int price(int printed, Ability discount) const {
        return std::min(printed, std::max(1, printed - ongoing[discount]));
    }
    bool is_full(int kind) const {
        return in_zone[kind] >= (kind == Spell ? 3 : 5 + (kind == Creature) * ongoing[CreatureSlot]);
    }
    void count_ongoing(const Card& card, int sign) {
        if (card.ability_level <= level) ongoing[card.ability] += sign * card.amount;
    }

    int counted(const Card& card) const {
        switch (card.bonus_per) {
        case PerCreature: case PerBuilding: case PerSpell: return in_zone[card.bonus_per];
        case PerPair: return std::min(in_zone[Creature], in_zone[Building]);
        case PerCoral: return ready;
        case PerTier3: return size(board & of_tier[3]);
        case PerSameHabitat: return card.habitat == NoHabitat ? 0 : size(board & of_habitat[card.habitat]) - 1;
        case PerHabitatKind:
            return std::count_if(of_habitat, of_habitat + 4, [&](Set set) { return (set & board) != 0; });
        default: return size(board & of_habitat[card.bonus_per - PerReef]);
        }
    }

    int score() const {
        int total = marker + level;
        for_each(board, [&](int c) {
            total += cards[c].points + (cards[c].bonus ? cards[c].bonus * counted(cards[c]) : 0);
        });
        return total;
    }
};

struct State {
    Player players[4];
    Set columns, spells, shown;
    uint8_t piles[4][64];  // by tier, in no order
    int pile_size[4];
    int seats, seat, phase, pending, take_tier, coral_supply;
    int passers;  // a bit for each seat whose last main action was a pass
    bool acted;

    explicit State(int seats = 2) : players{}, columns{}, spells{of_kind[Spell]}, shown{}, piles{},
        pile_size{}, seats{seats}, seat{}, phase{Main}, pending{}, take_tier{},
        coral_supply{30 - 7 * seats}, passers{}, acted{} {
        for (int tier = 1; tier <= 3; tier++)
            for_each(of_tier[tier], [&](int c) { piles[tier][pile_size[tier]++] = c; });
        for (Player& player : players) player.ready = 7, player.level = 1;
    }

    int list_moves(Move* const moves) const {
        const Player& me = players[seat];
        Move* end = moves;
        // Always writing the move, and keeping it if it is legal, spares a mispredicted branch.
        auto add_if = [&](bool legal, Verb verb, int c = 0) { *end = make_move(verb, c), end += legal; };
        auto add_all = [&](Verb verb, Set set) { for_each(set, [&](int c) { add_if(true, verb, c); }); };
        auto reach = [&](Ability discount) { return me.ready ? me.ready + me.ongoing[discount] : 0; };
        auto add_casts = [&] {
            int most = reach(SpellDiscount);
            for_each(spells, [&](int c) {
                add_if((cards[c].level <= me.level) & (cards[c].cost <= most), Cast, c);
            });
        };
        switch (phase) {
        case Main: {
            int most_to_play = reach(PlayDiscount), most_to_buy = reach(BuyDiscount);
            for_each(me.hand, [&](int c) {
                add_if((cards[c].level <= me.level) & (cards[c].play_cost <= most_to_play), Play, c);
            });
            for_each(columns, [&](int c) { add_if(cards[c].cost <= most_to_buy, Buy, c); });
            add_all(Swap, me.hand & with_symbol);
            add_if(me.spent > 0, Recover);
            add_if(end == moves, Pass);
            add_casts();
            break;
        }
        case After: add_if(true, End), add_casts(); break;
        case Replacing: add_all(Replace, me.board & of_kind[cards[pending].kind]); break;
        case Asking: add_if(true, Use), add_if(true, Skip); break;
        case Sacrificing: case Trimming: add_all(Discard, me.hand); break;
        case Taking: add_all(Take, face_up_to(take_tier)); break;
        case Refilling:
            for (int tier = 1; tier <= 3; tier++)
                pile_size[tier] ? add_if(true, Draw, tier) : add_all(Take, columns & of_tier[tier]);
        }
        return end - moves;
    }

    // `revealed` is the card that the move takes off a pile, or AtRandom.
    void apply(Move move, Random& random, int revealed = AtRandom) {
        Player& me = players[seat];
        int c = move % MaxCards;
        switch (move / MaxCards) {
        case Play:
            me.pay(me.price(cards[c].play_cost, PlayDiscount));
            leave_hand(c), main_action(), arrive(c);
            break;
        case Buy:
            me.pay(me.price(cards[c].cost, BuyDiscount));
            me.marker += me.ongoing[PointsOnBuy];
            main_action(), take(c, random, revealed);
            break;
        case Swap: leave_hand(c), main_action(), take_tier = 3, phase = Taking; break;
        case Cast: me.pay(me.price(cards[c].cost, SpellDiscount)), spells ^= bit(c), arrive(c); break;
        case Recover: me.recover(30), me.marker += me.ongoing[PointsOnRecover], main_action(); break;
        case Pass: acted = true, passers |= 1 << seat, phase = passers + 1 == 1 << seats ? Over : After; break;
        case End: hand_to_five(); break;
        case Use: me.pay(cards[pending].ability_cost), phase = After, use(cards[pending]); break;
        case Skip: phase = After; break;
        case Replace:
            me.board ^= bit(c), me.in_zone[cards[c].kind]--, me.count_ongoing(cards[c], -1);
            enter(pending);
            break;
        case Discard:
            leave_hand(c);
            if (phase == Trimming) hand_to_five();
            else me.marker += cards[pending].amount, phase = After;
            break;
        case Take:
            take(c, random, revealed);
            if (phase == Refilling) hand_to_five();
            else if (phase == Taking) phase = After;
            break;
        case Draw: draw(me, c, random, revealed), hand_to_five();
        }
    }

    void draw(Player& player, int tier, Random& random, int revealed = AtRandom) {
        player.hand |= bit(off_pile(tier, random, revealed)), player.hand_size++;
    }

    void turn_up(int tier, Random& random, int revealed = AtRandom) {
        if (pile_size[tier]) columns |= bit(off_pile(tier, random, revealed));
    }

    // Deal afresh what the mover cannot see.
    void redeal(Random& random) {
        Set secrets[4] = {};
        for (int s = 0; s < seats; s++) {
            secrets[s] = s == seat ? 0 : players[s].hand & ~shown;
            players[s].hand ^= secrets[s];
            for_each(secrets[s], [&](int c) { piles[cards[c].tier][pile_size[cards[c].tier]++] = c; });
        }
        for (int s = 0; s < seats; s++)
            for_each(secrets[s], [&](int c) { players[s].hand |= bit(off_pile(cards[c].tier, random)); });
    }

private:
    Set face_up_to(int tier) const {
        return columns & (of_tier[1] | (tier > 1 ? of_tier[2] : 0) | (tier > 2 ? of_tier[3] : 0));
    }

    int off_pile(int tier, Random& random, int revealed = AtRandom) {
        uint8_t* pile = piles[tier];
        int& left = pile_size[tier];
        int index = revealed == AtRandom ? random.below(left) : std::find(pile, pile + left, revealed) - pile;
        int card = pile[index];
        pile[index] = pile[--left];
        return card;
    }

    void main_action() { acted = true, passers &= ~(1 << seat), phase = After; }
    void leave_hand(int c) { players[seat].hand ^= bit(c), players[seat].hand_size--; }

    void take(int c, Random& random, int revealed) {
        columns ^= bit(c), shown |= bit(c), players[seat].hand |= bit(c), players[seat].hand_size++;
        turn_up(cards[c].tier, random, revealed);
        if (!(columns & of_tier[3])) phase = Over;
    }

    void arrive(int c) {
        if (players[seat].is_full(cards[c].kind)) pending = c, phase = Replacing;
        else enter(c);
    }

    void enter(int c) {
        Player& me = players[seat];
        const Card& card = cards[c];
        phase = acted ? After : Main;
        if (++me.in_zone[card.kind] > me.level && card.kind == Creature) {
            me.level++;
            for_each(me.board, [&](int old) {
                if (cards[old].ability_level == me.level) me.count_ongoing(cards[old], 1);
            });
        }
        if (card.kind != Spell) me.marker += me.ongoing[card.kind == Creature ? PointsOnCreature : PointsOnBuilding];
        me.board |= bit(c), me.count_ongoing(card, 1);
        if (can_use(card)) {
            pending = c;
            if (card.automatic && !card.ability_cost) use(card);
            else phase = Asking;
        }
        if (me.level >= 6 || !spells) phase = Over;
    }

    bool can_use(const Card& card) const {
        const Player& me = players[seat];
        return card.on_play && card.ability_level <= me.level && card.ability_cost <= me.ready
            && (card.ability != DiscardForPoints || me.hand)
            && (card.ability != TakeCard || face_up_to(card.amount));
    }

    void use(const Card& card) {
        Player& me = players[seat];
        switch (card.ability) {
        case GainPoints: me.marker += card.amount; break;
        case RecoverCorals: me.recover(card.amount); break;
        case GainCoral: {
            int gained = std::min(card.amount, coral_supply);
            coral_supply -= gained, me.ready += gained;
            break;
        }
        case Drain:
            for (int s = 0; s < seats; s++)
                if (s != seat && !players[s].ongoing[Ward]) players[s].pay(std::min(card.amount, players[s].ready));
            break;
        case DiscardForPoints: phase = Sacrificing; break;
        case TakeCard: take_tier = card.amount, phase = Taking; break;
        case ExtraAction: acted = false, phase = Main; break;
        case Steal:
            for (int s = 0; s < seats; s++) {
                if (s == seat || players[s].ongoing[Ward]) continue;
                int stolen = std::min(card.amount, players[s].marker);
                players[s].marker -= stolen, me.marker += stolen;
            }
        }
    }

    void hand_to_five() {
        int held = players[seat].hand_size;
        phase = held > 5 ? Trimming : held < 5 ? Refilling : Main;
        if (phase != Main) return;
        seat = seat + 1 < seats ? seat + 1 : 0, acted = false;
        players[seat].recover(players[seat].ongoing[Income]);
        players[seat].marker += players[seat].ongoing[PointsEachTurn];
    }
};
