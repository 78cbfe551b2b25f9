from aquatica.session.saves import saved


def saved_games():
    return [file.path for file in saved("games")]
