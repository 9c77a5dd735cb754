from ddzsite.common.limits import Limit

# Those by address leave room for a classroom behind one.
FAILED_SIGN_INS_BY_NAME = Limit("sign-in by name and address", 10, 10)
FAILED_SIGN_INS = Limit("sign-in by address", 200, 10)
NEW_GUESTS = Limit("guests by address", 300, 10)
NEW_ACCOUNTS = Limit("accounts by address", 100, 10)
RESET_MAILS = Limit("reset mails by address", 20, 10)
RESET_MAILS_BY_RECIPIENT = Limit("reset mails by recipient", 3, 10)
