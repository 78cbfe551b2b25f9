// The search of search/ismcts.py with random playouts, driven line by line by cpp.py.
//
//   card N KIND TIER ...        one row of the card set, in the order of struct Card
//   deal SEATS HANDS COLUMNS    starts a game
//   move MOVE REVEALED
//   show                        answers with each seat's score, then the legal moves
//   games N SEED                answers with the CPU-seconds and moves of N random games
//   search ITERATIONS SEED      answers with the CPU-seconds, then each move and its visits

#include <cmath>
#include <ctime>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "rules.hpp"

constexpr double Exploration = 0.7, MarginWeight = 0.2;
constexpr int MaxDepth = 512;

long play_out(State& state, Random& random) {
    Move moves[MaxMoves];
    long made = 0;
    for (; state.phase != Over; made++) {
        int count = state.list_moves(moves);
        state.apply(moves[count > 1 ? random.below(count) : 0], random);
    }
    return made;
}

void find_utilities(const State& state, double* utilities) {
    int scores[4];
    for (int s = 0; s < state.seats; s++) scores[s] = state.players[s].score();
    for (int s = 0; s < state.seats; s++) {
        int rival = -1;
        for (int other = 0; other < state.seats; other++)
            if (other != s) rival = std::max(rival, scores[other]);
        int margin = scores[s] - rival;
        double win = margin < 0 ? 0 : 1.0 / std::count(scores, scores + state.seats, scores[s]);
        utilities[s] = win + MarginWeight * margin / (std::abs(margin) + 25.0);
    }
}

struct Node {
    double total;
    int child, sibling, visits, available;
    Move move;
    uint16_t seat;
};

struct Search {
    Random random;
    std::vector<Node> nodes{Node{}};
    std::vector<long> legal = std::vector<long>(MoveCodes);
    long stamp = 0;

    // An untried move as a new node, or else the child with the best upper bound.
    int choose(int parent, int seat, const Move* moves, int count) {
        stamp++;
        for (int i = 0; i < count; i++) legal[moves[i]] = stamp;
        int best = 0, untried = count, available = 0;
        double best_bound = -INFINITY, log_available = 0;
        for (int child = nodes[parent].child; child; child = nodes[child].sibling) {
            Node& node = nodes[child];
            if (legal[node.move] != stamp || node.seat != seat) continue;
            legal[node.move] = 0, untried--;
            if (++node.available != available) log_available = std::log(available = node.available);
            double bound = node.total / node.visits + Exploration * std::sqrt(log_available / node.visits);
            if (bound > best_bound) best = child, best_bound = bound;
        }
        if (!untried) return best;
        int index = -1;
        for (int skip = random.below(untried); skip >= 0;) skip -= legal[moves[++index]] == stamp;
        nodes.push_back({0, 0, nodes[parent].child, 0, 1, moves[index], uint16_t(seat)});
        return nodes[parent].child = nodes.size() - 1;
    }

    void iterate(State state) {
        state.redeal(random);
        Move moves[MaxMoves];
        int path[MaxDepth], depth = 0;
        for (int node = 0; state.phase != Over && depth < MaxDepth;) {
            int count = state.list_moves(moves);
            path[depth++] = node = choose(node, state.seat, moves, count);
            state.apply(nodes[node].move, random);
            if (!nodes[node].visits && count > 1) break;
        }
        play_out(state, random);
        double utilities[4];
        find_utilities(state, utilities);
        while (depth--) {
            Node& node = nodes[path[depth]];
            node.visits++, node.total += utilities[node.seat];
        }
    }
};

template <class NextCard>
State deal(int seats, Random& random, NextCard next_card) {
    State state(seats);
    for (int n = 0; n < 3 * seats; n++) state.draw(state.players[n / 3], 1, random, next_card());
    for (int n = 0; n < 15; n++) state.turn_up(1 + n / 5, random, next_card());
    return state;
}

long number() {
    long value;
    std::cin >> value;
    return value;
}

void read_card() {
    int c = number();
    Card& card = cards[c];
    std::string ability;
    std::cin >> card.kind >> card.tier >> card.habitat >> card.cost >> card.level >> card.play_cost
        >> card.points >> card.bonus >> card.bonus_per >> card.symbol >> ability >> card.amount
        >> card.ability_cost >> card.ability_level >> card.on_play >> card.automatic;
    card.ability = std::find(AbilityNames, AbilityNames + Abilities, ability) - AbilityNames;
    if (card.ability == Abilities) throw std::invalid_argument("no such ability: " + ability);
    of_kind[card.kind] |= bit(c);
    if (card.kind != Spell) of_tier[card.tier] |= bit(c);
    if (card.habitat != NoHabitat) of_habitat[card.habitat] |= bit(c);
    if (card.symbol) with_symbol |= bit(c);
}

double seconds_since(std::clock_t start) { return double(std::clock() - start) / CLOCKS_PER_SEC; }

int main() {
    State state;
    Random random{};
    for (std::string command; std::cin >> command;) {
        if (command == "card") {
            read_card();
        } else if (command == "deal") {
            state = deal(number(), random, number);
        } else if (command == "move") {
            Move move = number();
            state.apply(move, random, number());
        } else if (command == "show") {
            Move moves[MaxMoves];
            for (int s = 0; s < state.seats; s++) std::cout << state.players[s].score() << ' ';
            for (int i = 0, count = state.list_moves(moves); i < count; i++) std::cout << moves[i] << ' ';
            std::cout << std::endl;
        } else if (command == "games") {
            long games = number(), made = 0;
            Random chance{uint64_t(number())};
            std::clock_t start = std::clock();
            while (games--) {
                State game = deal(state.seats, chance, [] { return AtRandom; });
                made += play_out(game, chance);
            }
            std::cout << seconds_since(start) << ' ' << made << std::endl;
        } else if (command == "search") {
            long iterations = number();
            std::clock_t start = std::clock();
            Search search{{uint64_t(number())}};
            search.nodes.reserve(2 * iterations);
            while (iterations--) search.iterate(state);
            std::cout << seconds_since(start);
            for (int child = search.nodes[0].child; child; child = search.nodes[child].sibling)
                std::cout << ' ' << search.nodes[child].move << ' ' << search.nodes[child].visits;
            std::cout << std::endl;
        }
    }
}
